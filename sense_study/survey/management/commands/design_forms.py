from argparse import ArgumentParser
from typing import Any

from django.conf import settings as site
from django.urls import reverse

from predictor.cli.command import SenseCommand
from predictor.sense.models.store import DEFAULT_MODEL
from predictor.sense.phonesthemes.search import FORM_SETTINGS, SHAPE
from predictor.sense.selection.settings import Settings


class Command(SenseCommand):
    help = (
        "Make a draft study that tests candidate phonesthemes: its targets carry a form, and its "
        "distractors are matched words without it."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the new study's name, used in its link")
        parser.add_argument(
            "hypotheses",
            nargs="+",
            metavar="MODALITY:FORM",
            help="such as hand_arm:wr- hand_arm:-ash, or in phonemes auditory:/sn-/",
        )
        parser.add_argument(
            "--model",
            default=DEFAULT_MODEL,
            metavar="NAME",
            help="a model with these modalities; its ratings are recorded, but choose no word "
            "(default: %(default)s)",
        )
        for name, meaning in SHAPE.items():
            parser.add_argument(
                f"--{name.replace('_', '-')}",
                type=int,
                metavar="N",
                help=f"{meaning} (default: {getattr(FORM_SETTINGS, name)})",
            )

    def handle(self, slug: str, hypotheses: list[str], model: str, **options: Any) -> None:
        from sense_study.survey.studies.form_studies import design_form_study

        given = {name: options[name] for name in SHAPE if options[name] is not None}
        questions = given.setdefault("questions", FORM_SETTINGS.questions)
        given.setdefault("per_participant", min(FORM_SETTINGS.per_participant, questions))
        study = design_form_study(slug, hypotheses, Settings(**given), model, None, self.progress)
        self.stdout.write(
            f"Made the draft {slug}, with {study.stimuli.questions.count()} questions. Review its "
            f"words at {site.SENSE_BASE_URL}{reverse('stimuli:review', args=[slug])}"
        )

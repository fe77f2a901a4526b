from dataclasses import replace
from typing import Any

from predictor.cli.arguments import value, values
from predictor.cli.command import SenseCommand
from predictor.cli.source_options import LANGUAGE, MODEL_DEFAULT
from predictor.sense.phonesthemes.search import FORM_SETTINGS
from sense_study.survey.management.designing import NEW_STUDY, made, shape_arguments, shape_given
from sense_study.survey.studies.access import COMMAND_LINE


class Command(SenseCommand):
    help = (
        "Make a draft study that tests candidate phonesthemes: its targets carry a form, and its "
        "distractors are matched words without it."
    )
    arguments = [
        NEW_STUDY,
        values("hypotheses", "such as hand_arm:wr- or auditory:/sn-/", metavar="MODALITY:FORM"),
        LANGUAGE,
        value("--model", f"its ratings are recorded, but choose no word {MODEL_DEFAULT}", ""),
        *shape_arguments(FORM_SETTINGS),
    ]

    def handle(self, slug: str, hypotheses: list[str], model: str, **options: Any) -> None:
        from sense_study.survey.studies.designing import design_form_study

        settings = replace(FORM_SETTINGS, **shape_given(FORM_SETTINGS, options))
        study = design_form_study(
            slug, COMMAND_LINE, hypotheses, settings, model, self.progress, options["language"]
        )
        self.stdout.write(made(study))

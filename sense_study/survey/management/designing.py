"""What the commands that design a study share."""

from dataclasses import asdict
from typing import Any

from django.conf import settings as site
from django.urls import reverse

from predictor.cli.arguments import Argument, flag, value, values
from predictor.sense.nonces.verdicts import unchecked_note
from predictor.sense.selection.settings import SHAPE, Settings
from predictor.sense.wording import counted
from sense_study.survey.models import Study
from sense_study.survey.studies.prompts import guessed_prompts, prompts_of
from sense_study.survey.studies.sizing import size_note

NEW_STUDY = value("slug", "the new study's name, used in its link")
LABELS = value(
    "--labels",
    "a scale's ends or points, as in 'small | big', or the best and the worst, as in "
    "'Biggest | Smallest'; "
    "can be repeated for each dimension",
    nargs="+",
    action="append",
    metavar="[DIMENSION=]LABELS",
)


def ask_argument(meaning: str, **more: Any) -> Argument:
    return values("--ask", meaning, metavar="DIMENSION=PROMPT", **more)


def shape_arguments(usual: Settings, **said: str) -> list[Argument]:
    """`said` describes the defaults that are no plain number."""
    defaults = asdict(usual) | said
    return [
        value(flag(name), f"{meaning} (default: {defaults[name]})", type=int)
        for name, meaning in SHAPE.items()
    ]


def shape_given(usual: Settings, options: dict[str, Any]) -> dict[str, Any]:
    """Unless it is given, a person's share shrinks to fit the questions."""
    given: dict[str, Any] = {name: options[name] for name in SHAPE if options[name] is not None}
    share = min(usual.per_participant, given.get("questions", usual.questions))
    return {"per_participant": share} | given


def made(study: Study) -> str:
    note, prompts = size_note(study), prompts_of(study.stimuli)
    count = sum(prompt.questions for prompt in prompts)
    draft = (
        f"Made the draft {study.slug}, with {counted(count, 'question')}. Review "
        f"its words at {site.SENSE_BASE_URL}{reverse('stimuli:review', args=[study.slug])}"
    )
    unchecked = unchecked_note(study.stimuli.provenance.get("pool", {}))
    if guessed := guessed_prompts(study, prompts):
        guessed += f" Use: study ask {study.slug} DIMENSION=PROMPT"
    return "\n".join(filter(None, [draft, unchecked, note.text if note else "", guessed]))

"""What the commands that design a study share."""

from dataclasses import replace
from typing import Any

from django.conf import settings as site
from django.urls import reverse

from predictor.cli.arguments import Argument, flag, value
from predictor.sense.selection.settings import SHAPE, Settings
from sense_study.survey.models import Study

NEW_STUDY = value("slug", "the new study's name, used in its link")


def shape_arguments(usual: Settings) -> list[Argument]:
    return [
        value(flag(name), f"{meaning} (default: {getattr(usual, name)})", type=int)
        for name, meaning in SHAPE.items()
    ]


def shaped(usual: Settings, options: dict[str, Any]) -> Settings:
    """Unless it is given, a person's share shrinks to fit the questions."""
    given: dict[str, Any] = {name: options[name] for name in SHAPE if options[name] is not None}
    share = min(usual.per_participant, given.get("questions", usual.questions))
    given.setdefault("per_participant", share)
    return replace(usual, **given)


def made(study: Study) -> str:
    return (
        f"Made the draft {study.slug}, with {study.stimuli.questions.count()} questions. Review "
        f"its words at {site.SENSE_BASE_URL}{reverse('stimuli:review', args=[study.slug])}"
    )

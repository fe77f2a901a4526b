"""The part of a learned model's page that is about its studies."""

import math
from typing import Any

from django import template

from analysis.explore.teachers import may_know
from predictor.sense.inlining import data_uri
from predictor.sense.models.card import Card
from predictor.sense.models.store import CURVE, MODELS
from sense_study.survey.studies.access import Actor

register = template.Library()


@register.inclusion_tag("admin/explore/learned.html", takes_context=True)
def what_it_learned(context: template.RequestContext, card: Card) -> dict[str, Any]:
    if not may_know(Actor.of(context.request.user), card):
        return {}
    curve = (MODELS.folder(card["name"]) / f"{CURVE}.svg").read_bytes()
    return {
        "learned": card["learned"],
        "agreement": [
            {name: math.nan if value is None else value for name, value in row.items()}
            for row in card["learned"]["agreement"]
        ],
        "figure": data_uri(curve),
    }

"""The Lancaster modalities, and how a survey asks about each."""

import re
from collections.abc import Iterable

from predictor.sense.errors import SenseError

_ASKED_ABOUT = {
    "auditory": "the sense of hearing",
    "gustatory": "the sense of taste",
    "haptic": "the sense of touch",
    "interoceptive": "sensations inside your body",
    "olfactory": "the sense of smell",
    "visual": "the sense of sight",
    "foot_leg": "the foot or leg",
    "hand_arm": "the hand or arm",
    "head": "the head",
    "mouth": "the mouth",
    "torso": "the torso",
}

MODALITIES = tuple(_ASKED_ABOUT)
_OF_A_COLUMN = re.compile(r"(?<=\w{3})(?:[ .](?:mean|norms?|score)|[ .]?ratings?)+$")


def label(modality: str) -> str:
    """The name to print: `foot_leg` is "Foot/leg"."""
    return modality.replace("_", "/" if modality in MODALITIES else " ").capitalize()


def topic_of(modality: str) -> str:
    """A column's name is no phrase for participants.

    >>> topic_of("haptic"), topic_of("ShapeRating"), topic_of("arousal.mean"), topic_of("rating")
    ('the sense of touch', 'shape', 'arousal', 'rating')
    """
    return _ASKED_ABOUT.get(modality, _OF_A_COLUMN.sub("", label(modality).lower()))


def prompt(modality: str, picks: int) -> str:
    """A model's own dimension, such as size, has a high end, and is no topic to relate to."""
    opening, topic = f"Which {picks} of the following nonsense words", topic_of(modality)
    if modality not in MODALITIES:
        return f"{opening} would you rate highest for {topic}?"
    return f"{opening} do you think most {'relates' if picks == 1 else 'relate'} to {topic}?"


def modality_named(name: str, dimensions: Iterable[str], whose: str) -> str:
    """As `dimensions` spells it: `Foot/leg` is `foot_leg`."""
    known = {spelling.lower(): each for each in dimensions for spelling in (label(each), each)}
    if name.lower() not in known:
        choices = ", ".join(dict.fromkeys(known.values()))
        raise SenseError(f"{whose} has no modality {name!r}. Choose from {choices}.")
    return known[name.lower()]

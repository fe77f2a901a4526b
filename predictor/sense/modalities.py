"""The Lancaster modalities, and how a survey asks about each."""

import re
from collections.abc import Callable, Iterable

from predictor.sense.errors import SenseError
from predictor.sense.texts import gettext_noop

# Translators: each follows "with" in a prompt, so German has the dative.
_ASKED_ABOUT = {
    "auditory": gettext_noop("the sense of hearing"),
    "gustatory": gettext_noop("the sense of taste"),
    "haptic": gettext_noop("the sense of touch"),
    "interoceptive": gettext_noop("sensations inside your body"),
    "olfactory": gettext_noop("the sense of smell"),
    "visual": gettext_noop("the sense of sight"),
    "foot_leg": gettext_noop("the foot or leg"),
    "hand_arm": gettext_noop("the hand or arm"),
    "head": gettext_noop("the head"),
    "mouth": gettext_noop("the mouth"),
    "torso": gettext_noop("the torso"),
}

CUE = gettext_noop("the item above")
_QUOTED = gettext_noop("“{name}”")
# By whether it is a modality, and whether one word is asked for.
_PROMPTS = {
    (True, False): gettext_noop(
        "Which {picks} of the following nonsense words do you think most relate to {topic}?"
    ),
    (True, True): gettext_noop(
        "Which 1 of the following nonsense words do you think most relates to {topic}?"
    ),
    (False, False): gettext_noop(
        "Which {picks} of the following nonsense words would you rate highest for {topic}?"
    ),
    (False, True): gettext_noop(
        "Which 1 of the following nonsense words would you rate highest for {topic}?"
    ),
}

MODALITIES = tuple(_ASKED_ABOUT)
Translate = Callable[[str], str]
_OF_A_COLUMN = re.compile(r"(?<=\w{3})(?:[ .](?:mean|norms?|score)|[ .]?ratings?)+$")


def label(modality: str) -> str:
    """The name to print: `foot_leg` is "Foot/leg"."""
    return modality.replace("_", "/" if modality in MODALITIES else " ").capitalize()


def topic_of(modality: str, translate: Translate = str) -> str:
    """A column's name is no phrase for participants. Outside English it is quoted, uninflected.

    >>> topic_of("haptic"), topic_of("ShapeRating"), topic_of("arousal.mean"), topic_of("rating")
    ('the sense of touch', 'shape', 'arousal', 'rating')
    """
    if modality in MODALITIES:
        return translate(_ASKED_ABOUT[modality])
    name = _OF_A_COLUMN.sub("", label(modality).lower())
    return name if translate(CUE) == CUE else translate(_QUOTED).format(name=name.capitalize())


def prompt(modality: str, picks: int, translate: Translate = str) -> str:
    """A model's own dimension, such as size, has a high end, and is no topic to relate to."""
    wording = translate(_PROMPTS[modality in MODALITIES, picks == 1])
    return wording.format(picks=picks, topic=topic_of(modality, translate))


def modality_named(name: str, dimensions: Iterable[str], whose: str) -> str:
    """As `dimensions` spells it: `Foot/leg` is `foot_leg`."""
    known = {spelling.lower(): each for each in dimensions for spelling in (label(each), each)}
    if name.lower() not in known:
        choices = ", ".join(dict.fromkeys(known.values()))
        raise SenseError(f"{whose} has no modality {name!r}. Choose from {choices}.")
    return known[name.lower()]

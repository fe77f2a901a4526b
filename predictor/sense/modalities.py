"""The Lancaster modalities, and how a survey asks about each."""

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


def label(modality: str) -> str:
    """The name to print: `foot_leg` is "Foot/leg"."""
    return modality.replace("_", "/" if modality in MODALITIES else " ").capitalize()


def topic_of(modality: str) -> str:
    return _ASKED_ABOUT.get(modality, label(modality).lower())


def prompt(modality: str, picks: int) -> str:
    topic = topic_of(modality)
    verb = "relates" if picks == 1 else "relate"
    return f"Which {picks} of the following nonsense words do you think most {verb} to {topic}?"


def modality_named(name: str, dimensions: Iterable[str], whose: str) -> str:
    """As `dimensions` spells it: `Foot/leg` is `foot_leg`."""
    known = {spelling.lower(): each for each in dimensions for spelling in (label(each), each)}
    if name.lower() not in known:
        choices = ", ".join(dict.fromkeys(known.values()))
        raise SenseError(f"{whose} has no modality {name!r}. Choose from {choices}.")
    return known[name.lower()]

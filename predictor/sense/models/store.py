"""The stored models. Listing them needs none of the numerical libraries."""

from collections.abc import Sequence
from pathlib import Path

from predictor.sense.errors import SenseError
from predictor.sense.files.home import folder
from predictor.sense.files.store import Store
from predictor.sense.installed import require_torch, why_no_torch
from predictor.sense.models.card import MANY, Card, Teacher, language_in, suits, teachers_of
from predictor.sense.words.languages import language_named

DEFAULT_MODEL = "nonces"
FOR_OTHER_LANGUAGES = "multilingual"
SIMULATED = "simulated"
"""In the name of every model that learned from simulated answers."""
CURVE = "curve"
"""The stem of a learned model's figure."""
MODELS = Store[Card]("model", "card.json", {"fingerprint", "dimensions", "encoders", "heads"}, 2)
"""A release that knows only format 1 would overlook the heads' weights, and rate wrongly."""


def list_models() -> list[Card]:
    """The card of every model that this release can open: the default, then the shipped."""
    return sorted(MODELS.readable().values(), key=lambda card: card["name"] != DEFAULT_MODEL)


def language_name(card: Card) -> str:
    return "Many" if language_in(card) == MANY else language_named(language_in(card)).name


def models_for(language: str) -> list[Card]:
    return [card for card in list_models() if suits(card, language)]


def model_for(language: str, name: str | None = None) -> str:
    """The name of the usual model for words of a language, or `name` if that model suits them."""
    name = name or (DEFAULT_MODEL if language_named(language).code == "en" else FOR_OTHER_LANGUAGES)
    check_suits(name, MODELS.read(name), language)
    return name


def check_suits(name: str, card: Card, language: str) -> None:
    if not suits(card, language):
        others = ", ".join(each["name"] for each in models_for(language))
        raise SenseError(
            f"The model {name} rates {language_name(card)} words, and these are "
            f"{language_named(language).name}. "
            + (f"Choose from: {others}." if others else "Train one for it."),
            "model",
        )


def has_encoder(card: Card) -> bool:
    """Or else static vectors, which need no torch."""
    return "revision" in card["encoders"][0]


def require_rating(name: str) -> None:
    """Refuse now, before slow work that would end in new words for this model to rate."""
    if has_encoder(MODELS.read(name)):
        require_torch()


def why_no_rating() -> str:
    """Why no stored model can rate a new word, if none can."""
    why = why_no_torch()
    return why if why and all(map(has_encoder, list_models())) else ""


def check_pupil(name: str, base: str, teachers: Sequence[Teacher]) -> None:
    """Whether a model may learn so. Its name is the one mark that goes wherever it appears."""
    MODELS.check_name(name)
    earlier = teachers_of(MODELS.read(base))
    if not teachers:
        raise SenseError("Name a study to learn from.", "study")
    kinds = {each["simulated"] for each in [*earlier, *teachers]}
    if len(kinds) > 1:
        raise SenseError("One model cannot learn from both simulated and real answers.")
    if True in kinds and SIMULATED not in name:
        raise SenseError(
            f"A model that learns from simulated answers must say so in its name. "
            f"Call it {SIMULATED}-{name}."
        )


def vectors_freed_by(name: str) -> list[Path]:
    """The copied vectors that no other model uses.

    Cards are searched as bytes, so that a damaged one still counts. If this model's is damaged,
    any vectors that no other card names may be its own.
    """
    paths = {other: path / MODELS.record_file for other, path in MODELS.own_folders().items()}
    cards = {other: path.read_bytes() for other, path in paths.items() if path.exists()}
    own, damaged = cards.pop(name, b""), name in MODELS.unreadable()
    return [
        file
        for file in folder("vectors").glob("[!.]*.sqlite3")
        if (damaged or file.stem.encode() in own)
        and not any(file.stem.encode() in card for card in cards.values())
    ]


def delete_model(name: str) -> None:
    vectors = vectors_freed_by(name)
    MODELS.delete(name)
    for file in vectors:
        file.unlink()

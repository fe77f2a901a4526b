"""The stored models. Listing them needs only the standard library."""

from pathlib import Path

from predictor.sense.files.home import folder
from predictor.sense.files.store import Store
from predictor.sense.models.card import Card

DEFAULT_MODEL = "nonces"
MODELS = Store[Card]("model", "card.json", {"fingerprint", "dimensions", "encoders", "heads"})


def list_models() -> list[Card]:
    """The card of every model that this release can open, the shipped ones first."""
    return list(MODELS.readable().values())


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

"""The stored models. Listing them needs only the standard library."""

from predictor.sense.files.store import Store
from predictor.sense.models.card import Card

DEFAULT_MODEL = "nonces"
MODELS = Store[Card]("model", "card.json", {"fingerprint", "dimensions", "encoders", "heads"})


def list_models() -> list[Card]:
    """The card of every model that this release can open, the shipped ones first."""
    return list(MODELS.readable().values())

"""A model's card: what it was trained on, how, and how well it does. It is stored as JSON."""

from typing import Any, NotRequired, TypedDict

from predictor.sense.provenance import NormsRecord

MANY = "mul"
"""BCP 47's code for many languages."""
_UNTESTED = (
    "untested on nonce words: we know of no sensorimotor judgements of them in a language other "
    "than English."
)
UNTESTED, BEGAN_UNTESTED = f"It is {_UNTESTED}", f"The model that it began as is {_UNTESTED}"

Errors = dict[str, dict[str, Any]]
"""For each method, its `mse` and `se`. A rival of the model also has `t` and `p`, or None."""


class Test(TypedDict):
    words: int
    overall: Errors
    dimensions: dict[str, Errors]
    rated: NotRequired[dict[str, int]]
    """How many of the words each dimension has, where the norms have gaps."""


class Fit(TypedDict):
    split: dict[str, int]
    dev_mse: float
    test: Test


class Table3Row(Fit):
    vectors: str


class Origin(TypedDict):
    """A learned model has the recipe and the norms of the model that it began from."""

    recipe: str
    language: NotRequired[str]
    """Of the words that it rates: a code, or `MANY`. Release 0.1.0 recorded none."""
    caveat: NotRequired[str]
    began_as: NotRequired[str]
    """The shipped model whose networks its norms adjusted."""
    created: str
    seed: int
    dimensions: list[str]
    norms: NormsRecord


class Training(Origin, Fit):
    table3: list[Table3Row]


class Teacher(TypedDict):
    """A study that a model learned from. Nothing here is about any one person."""

    name: str
    key: str
    """Tells a stored study from any other of the same name. Empty from a notebook."""
    simulated: bool


class Learned(TypedDict):
    base: str
    studies: list[Teacher]
    """With those that the base had learned from."""
    agreement: list[dict[str, Any]]
    curve: list[dict[str, Any]]
    findings: list[str]


class Learning(Origin):
    learned: Learned


class Card(Training, Learning):
    """It has either a `test` and the rest of a `Fit`, or what was `learned`."""

    name: str
    shipped: bool
    fingerprint: str
    encoders: list[dict[str, Any]]
    """The fields of its `Encoder` or `StaticVectors`."""
    heads: list[dict[str, Any]]
    """Each head's `spec`."""


def language_in(card: Origin) -> str:
    return card.get("language", "en")


def suits(card: Origin, language: str) -> bool:
    """A region, as in pt-BR, makes no difference."""
    return language_in(card).partition("-")[0] in (language.partition("-")[0], MANY)


def caveat(card: Origin) -> str:
    return card.get("caveat", "")


def teachers_of(card: Card) -> list[Teacher]:
    return card["learned"]["studies"] if "learned" in card else []


def is_simulated(card: Card) -> bool:
    return any(study["simulated"] for study in teachers_of(card))

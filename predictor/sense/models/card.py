"""A model's card: what it was trained on, how, and how well it does. It is stored as JSON."""

from typing import Any, TypedDict

from predictor.sense.provenance import NormsRecord

Errors = dict[str, dict[str, Any]]
"""For each method, its `mse` and `se`. A rival of the model also has `t` and `p`, or None."""


class Test(TypedDict):
    words: int
    overall: Errors
    dimensions: dict[str, Errors]


class Fit(TypedDict):
    split: dict[str, int]
    dev_mse: float
    test: Test


class Table3Row(Fit):
    vectors: str


class Training(Fit):
    recipe: str
    created: str
    seed: int
    dimensions: list[str]
    norms: NormsRecord
    table3: list[Table3Row]


class Card(Training):
    name: str
    shipped: bool
    fingerprint: str
    encoders: list[dict[str, Any]]
    """The fields of its `Encoder` or `StaticVectors`."""
    heads: list[dict[str, Any]]
    """Each head's `spec`."""

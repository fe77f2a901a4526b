"""A lab's norms in another language adjust the shipped multilingual model.

A thousand words teach a new network less than that model knows from the English norms.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.linalg import block_diag

from predictor.sense.models.heads import NetworkHead, Weights
from predictor.sense.models.model import Model, Source, load_model
from predictor.sense.models.recipes import ADAPTING, RECIPES, Network
from predictor.sense.models.store import FOR_OTHER_LANGUAGES, MODELS

Fit = Callable[[Network, list[int], Weights], NetworkHead]
"""Fits a network to some columns of the norms, beginning from some weights."""


def starting_model(source: Source, dimensions: Sequence[str]) -> Model | None:
    """The shipped model, if it reads the same vectors and has any of these dimensions."""
    if not MODELS.read(FOR_OTHER_LANGUAGES)["shipped"]:
        return None
    model = load_model(FOR_OTHER_LANGUAGES)
    return model if model.encoder == source and set(dimensions) & set(model.dimensions) else None


def adapted(base: Model, number: int, dimensions: Sequence[str], fit: Fit) -> NetworkHead:
    """One of its networks, adjusted gently. A new dimension needs more, so gets one of its own."""
    weights = base.heads[number].weights
    old = [at for at, name in enumerate(dimensions) if name in base.dimensions]
    new = [at for at in range(len(dimensions)) if at not in old]
    rows = [base.dimensions.index(dimensions[at]) for at in old]
    head = fit(ADAPTING, old, weights | {k: weights[k][rows] for k in ("output", "output_bias")})
    if not new:
        return head
    scaling = {name: weights[name] for name in ("centre", "spread")}
    fresh = fit(RECIPES[FOR_OTHER_LANGUAGES].network, new, scaling)
    joined = _side_by_side(head.weights, fresh.weights, np.argsort(old + new))
    units = {"units": len(joined["hidden"]), "second_units": len(joined["second"])}
    return replace(head, spec=head.spec | units, weights=scaling | joined)


def _side_by_side(a: Weights, b: Weights, order: np.ndarray) -> Weights:
    """Two networks as one, with its outputs in this order."""
    joined = {name: np.concatenate([a[name], b[name]]) for name in a if name.endswith("_bias")}
    joined["hidden"] = np.vstack([a["hidden"], b["hidden"]])
    joined |= {name: block_diag(a[name], b[name]) for name in ("second", "output")}
    return joined | {name: joined[name][order] for name in ("output", "output_bias")}

"""How heads' ratings become one. Chosen on dev words, for a model with a spelling head.

On small norms that head rates every word near the mean, so the plain mean of the heads would
halve all that the network knows. Each head's departure from the mean is weighted instead.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from predictor.sense.models.heads import Head

_SPELLING = (1, 0.75, 0.5, 0.25)
"""Its weight beside meaning's. Dev words are real, and need it less than made-up words do."""
_ALLOWANCE, _ALLOWANCE_IF_SMALL = 1.1, 1.05
"""So it gets the most weight that keeps the error on dev within this factor of the lowest."""
_MEANING = {"network": 2, "neighbours": 1}


def blended(heads: Sequence[Head], ratings: np.ndarray) -> np.ndarray:
    """From ratings by word, head and dimension. Heads without a weight are averaged."""
    if "weight" not in heads[0].weights:
        return ratings.mean(axis=1)
    weights = np.array([head.weights["weight"] for head in heads])
    return _weighted(ratings, heads[0].weights["mean"], weights)


def weigh(
    heads: Sequence[Head], mean: np.ndarray, ratings: np.ndarray, truth: np.ndarray
) -> list[Head]:
    """The heads with their weights, from their `ratings` of the dev words. Spelling comes last."""
    kinds, rated = [head.spec["kind"] for head in heads[:-1]], ~np.isnan(truth)
    meaning = np.array([_MEANING[kind] for kind in kinds])
    tried = []
    for spelling in (*_SPELLING, 0):
        weights = np.array([*meaning / meaning.sum(), spelling], np.float32)[:, None]
        departure = (weights * (ratings - mean)).sum(axis=1)[rated]
        gain = departure @ (truth - mean)[rated] / max(departure @ departure, 1e-12)
        # Between the mean and the sum of meaning and spelling: a few dev words can mislead.
        weights *= np.clip(gain, 1 / (1 + spelling), 1)
        tried.append((np.nanmean((_weighted(ratings, mean, weights) - truth) ** 2), weights))
    allowance = _ALLOWANCE_IF_SMALL if "neighbours" in kinds else _ALLOWANCE
    limit = allowance * min(error for error, _ in tried)
    chosen = next((weights for error, weights in tried[:-1] if error <= limit), tried[-2][1])
    return [
        replace(
            head,
            spec=head.spec | {"weight": round(weight.item(), 2)},
            weights=head.weights | {"weight": weight, "mean": mean},
        )
        for head, weight in zip(heads, chosen, strict=True)
    ]


def _weighted(ratings: np.ndarray, mean: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.clip(mean + (weights * (ratings - mean)).sum(axis=1), 0, 1)

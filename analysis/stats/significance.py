"""Permutation tests that keep each word in its question, and Holm's correction."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

ALPHA = 0.05
PERMUTATIONS = 9999
ROUNDING = 1e-12
"""Numbers this close are equal, whatever order they were summed in."""
_AT_ONCE = 300_000


def affordable(words: pd.DataFrame, permutations: int) -> int:
    """Past a thousand words on a dimension, more than 999 would take most of a report's time."""
    return min(permutations, 999) if words["modality"].value_counts().max() > 1000 else permutations


def shuffles_within(groups: ArrayLike, count: int, rng: np.random.Generator) -> np.ndarray:
    """`count` rows of indexes, each a random order that moves items only within their group.

    >>> shuffles_within(["a", "b", "a"], 50, np.random.default_rng(0)).mean(axis=0)[1].item()
    1.0
    """
    codes = pd.factorize(np.asarray(groups))[0]
    shuffles = np.empty((len(codes), count), dtype=np.min_scalar_type(len(codes)))
    for members in np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1]):
        shuffles[members] = rng.permuted(np.tile(members[:, None], count), axis=0)
    return shuffles.T


def over_shuffles(statistic: Callable[..., np.ndarray], shuffles: np.ndarray) -> np.ndarray:
    """The statistic of each shuffle, along the last axis. Batches keep the memory small."""
    batches = np.array_split(shuffles, shuffles.size // _AT_ONCE + 1)
    return np.concatenate([statistic(batch) for batch in batches], axis=-1)


def permutation_p(observed: ArrayLike, null: np.ndarray) -> np.ndarray:
    """Two-sided p = (1 + shuffles at least as far from 0) / (1 + shuffles), which is never 0.

    Shuffles lie along the last axis of `null`. Those with no statistic are left out.

    >>> permutation_p(0.5, np.array([0.1, -0.7, 0.2, np.nan])).item()
    0.5
    """
    size = np.abs(observed)
    as_far = (np.abs(null) >= size[..., None] - ROUNDING).sum(axis=-1)
    return np.where(np.isnan(size), np.nan, (1 + as_far) / (1 + (~np.isnan(null)).sum(axis=-1)))


def holm(p: ArrayLike) -> np.ndarray:
    """Holm's step-down correction along the last axis. A NaN stays one, and counts as no test.

    Of m values, the k-th smallest becomes the largest of (m - j + 1) p(j) for j <= k, at most 1.

    >>> holm([0.01, 0.04, np.nan, 0.03]).tolist()
    [0.03, 0.06, nan, 0.06]
    """
    p = np.asarray(p, dtype=float)
    order = np.argsort(p, axis=-1)
    left = (~np.isnan(p)).sum(axis=-1, keepdims=True) - np.arange(p.shape[-1])
    stepped = np.maximum.accumulate(np.take_along_axis(p, order, -1) * left, axis=-1)
    return np.take_along_axis(np.minimum(stepped, 1), np.argsort(order, axis=-1), -1)

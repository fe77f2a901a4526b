"""How well predictions match held-out norms: the paper's Table 3 and Figure 1."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import special

NEIGHBOURS = 5
_ROWS_AT_A_TIME = 500


def nearest_neighbours(train: np.ndarray, ratings: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The mean rating of the 5 nearest training words, weighted by cosine similarity."""
    train, test = (x / (np.linalg.norm(x, axis=1, keepdims=True) + 1e-12) for x in (train, test))
    predictions = []
    for start in range(0, len(test), _ROWS_AT_A_TIME):
        similarity = test[start : start + _ROWS_AT_A_TIME] @ train.T
        nearest = np.argpartition(similarity, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS:]
        weights = np.maximum(np.take_along_axis(similarity, nearest, axis=1), 1e-9)[..., None]
        predictions.append((weights * ratings[nearest]).sum(1) / weights.sum(1))
    return np.vstack(predictions)


def evaluate(
    truth: np.ndarray,
    baseline: np.ndarray,
    knn: np.ndarray,
    model: np.ndarray,
    dimensions: Sequence[str],
) -> dict[str, Any]:
    """Each method's error overall and by dimension, with the model tested against the others."""
    methods = {"baseline": baseline, "knn": knn, "model": model}
    errors = {name: (predicted - truth) ** 2 for name, predicted in methods.items()}
    return {
        "words": len(truth),
        "overall": _summary({name: error.mean(1) for name, error in errors.items()}),
        "dimensions": {
            dimension: _summary({name: error[:, column] for name, error in errors.items()})
            for column, dimension in enumerate(dimensions)
        },
    }


def _summary(errors: dict[str, np.ndarray]) -> dict[str, dict[str, float | None]]:
    """From squared errors per word. `t` and `p` pair a method's errors with the model's."""
    summary = {}
    for name, error in errors.items():
        figures = {"mse": error.mean(), "se": _standard_error(error)}
        if name != "model":
            gain = error - errors["model"]
            spread = _standard_error(gain)
            t = gain.mean() / spread if spread else math.nan
            figures |= {"t": t, "p": 2 * special.stdtr(len(gain) - 1, -abs(t))}
        summary[name] = {
            key: None if math.isnan(value) else float(f"{value:.6g}")
            for key, value in figures.items()
        }
    return summary


def _standard_error(values: np.ndarray) -> float:
    return values.std(ddof=1) / math.sqrt(len(values))

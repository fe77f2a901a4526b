"""How well predictions match held-out norms: the paper's Table 3 and Figure 1."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.stats import sem, ttest_rel
from sklearn import config_context
from sklearn.neighbors import KNeighborsRegressor

from predictor.sense.gaps import rated_together
from predictor.sense.models.card import Errors, Test

NEIGHBOURS = 5


def nearest_neighbours(train: np.ndarray, ratings: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The mean rating of the 5 nearest rated training words, weighted by cosine similarity."""
    knn = KNeighborsRegressor(
        NEIGHBOURS, metric="cosine", weights=lambda distance: np.maximum(1 - distance, 1e-9)
    )
    predicted = np.empty((len(test), ratings.shape[1]))
    with config_context(working_memory=128):
        for rows, columns in rated_together(ratings):
            knn.fit(train[rows], ratings[rows[:, None], columns])
            predicted[:, columns] = knn.predict(test)
    return predicted


def evaluate(
    truth: np.ndarray,
    baseline: np.ndarray,
    knn: np.ndarray,
    model: np.ndarray,
    dimensions: Sequence[str],
) -> Test:
    """Each method's error overall and by dimension, with the model tested against the others.

    A word's overall error is its mean over the dimensions that it is rated on. A dimension
    with fewer than two test words has no figures of its own.
    """
    methods = {"baseline": baseline, "knn": knn, "model": model}
    errors = {name: (predicted - truth) ** 2 for name, predicted in methods.items()}
    rated = dict(zip(dimensions, ~np.isnan(truth.T), strict=True))
    test: Test = {
        "words": len(truth),
        "overall": _summary({name: np.nanmean(error, 1) for name, error in errors.items()}),
        "dimensions": {
            dimension: _summary({name: error[rows, column] for name, error in errors.items()})
            for column, (dimension, rows) in enumerate(rated.items())
            if rows.sum() > 1
        },
    }
    if np.isnan(truth).any():
        test["rated"] = {dimension: int(rated[dimension].sum()) for dimension in test["dimensions"]}
    return test


def _summary(errors: dict[str, np.ndarray]) -> Errors:
    """From squared errors per word. `t` and `p` pair a method's errors with the model's."""
    summary = {}
    for name, error in errors.items():
        figures = {"mse": error.mean(), "se": sem(error)}
        if name != "model":
            figures["t"], figures["p"] = ttest_rel(error, errors["model"])
        summary[name] = {
            key: float(f"{value:.6g}") if math.isfinite(value) else None
            for key, value in figures.items()
        }
    return summary

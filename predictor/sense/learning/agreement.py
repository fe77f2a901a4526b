"""How well ratings agree with people's scores, on whole words that the fit never saw."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from predictor.sense.learning.fitting import Learner, centred
from predictor.sense.progress import Progress

ALL = "all"
RESAMPLES = 2_000
_MANY_WORDS, _FEWEST_ON_CURVE, _CURVE_POINTS = 500, 20, 5


def held_out(
    learner: Learner, judged: pd.DataFrame, seed: int, progress: Progress
) -> Iterator[tuple[int, np.ndarray]]:
    """For ever more words to learn from: how many, and each row's rating by a fit without its word.

    The last has all the words outside a fold.
    """
    words = learner.features.shape[0]
    folds = 5 if words > _MANY_WORDS else 10
    rank = np.random.default_rng(seed).permutation(words)[judged["row"]]
    column = pd.Index(learner.dimensions).get_indexer(judged["dimension"])
    limits = [words >> halved for halved in reversed(range(_CURVE_POINTS))]
    limits = [limit for limit in limits if limit >= min(words, _FEWEST_ON_CURVE)]
    for step, limit in enumerate(limits):
        ratings = np.zeros(len(judged))
        for fold in range(folds):
            progress("Testing on held-out words", step * folds + fold, len(limits) * folds)
            tested = rank % folds == fold
            slopes, intercept = learner.fit(judged[~tested & (rank < limit)])
            rated = learner.features[judged["row"][tested]] @ slopes + intercept
            ratings[tested] = rated[np.arange(len(rated)), column[tested]].clip(0, 1)
        yield round(limit * (folds - 1) / folds), ratings


def agreement(
    judged: pd.DataFrame, before: np.ndarray, after: np.ndarray, seed: int
) -> pd.DataFrame:
    """By dimension and for their mean, r within groups. `before` is NaN on a new dimension.

    Intervals come from weighting whole words at random (a Bayesian bootstrap). A new dimension
    starts from no agreement.
    """
    rng, words = np.random.default_rng(seed), judged["row"].max() + 1
    dimension, names = pd.factorize(judged["dimension"])
    y, *ratings = (
        centred(np.nan_to_num(each), judged["group"].to_numpy(), np.ones(len(judged)))
        for each in (judged["score"].to_numpy(), before, after)
    )
    products = [y * y, *(x * other for x in ratings for other in (x, y))]
    sums = [csr_array((each, (dimension, judged["row"])), (len(names), words)) for each in products]

    def correlations(weights: np.ndarray) -> np.ndarray:
        yy, *rest = (each @ weights for each in sums)
        r = np.array(rest[1::2]) / np.sqrt(yy * rest[::2]).clip(1e-12)
        return np.concatenate([r, r.mean(axis=1, keepdims=True)], axis=1)

    r_before, r_after = correlations(np.ones(words))
    draws = (correlations(rng.exponential(size=(words, 100))) for _ in range(RESAMPLES // 100))
    was, now = np.concatenate(list(draws), axis=2)
    rated = np.bincount(dimension, np.isfinite(before)) > 0
    table = pd.DataFrame({"dimension": [*names, ALL]})
    table["items"] = [*judged.groupby(dimension)["row"].nunique(), judged["row"].nunique()]
    table["r_before"] = np.where([*rated, rated.any()], r_before, np.nan)
    table["r_after"] = r_after
    table[["ci_low", "ci_high"]] = np.quantile(now, [0.025, 0.975], axis=1).T
    table["gain"] = r_after - r_before
    table[["gain_low", "gain_high"]] = np.quantile(now - was, [0.025, 0.975], axis=1).T
    ceilings = judged.groupby(dimension)["ceiling"].mean()
    return table.assign(ceiling=[*ceilings, ceilings.mean()])

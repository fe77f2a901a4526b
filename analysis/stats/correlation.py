"""Do people choose the words that the model rates highly? The paper's Table 4, and its checks."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import betainc, ndtri

from analysis.stats.rates import by_modality
from analysis.stats.significance import (
    PERMUTATIONS,
    ROUNDING,
    holm,
    over_shuffles,
    permutation_p,
    shuffles_within,
)

COLUMNS = [
    *("modality", "n", "r", "p", "ci_low", "ci_high", "p_holm"),
    *("p_permutation", "p_permutation_holm"),
    *("r_partial", "partial_low", "partial_high", "p_partial", "p_partial_holm", "r_length"),
]


def correlations(
    rates: pd.DataFrame, permutations: int = PERMUTATIONS, seed: int = 0
) -> pd.DataFrame:
    """Per modality, Pearson's r between selection rate and rating over its `n` words.

    - `p` is the t-test that the paper uses; `ci_low` and `ci_high` are Fisher's 95% interval.
    - `p_permutation` shuffles within questions, so it allows for rates that sum to a constant.
    - `r_partial` correlates what word length leaves of each. `p_partial` shuffles the rates'
      residuals within questions (Freedman and Lane). `r_length` is rate against length.
    - A column ending in `_holm` is corrected over the modalities.

    An r that is undefined is NaN, in a row that still has its `n`.

    >>> rates = pd.DataFrame({"question": "Q1", "modality": "visual", "word": [*"abcd"],
    ...                       "rate": [0.8, 0.6, 0.4, 0.2], "rating": [0.9, 0.5, 0.6, 0.1]})
    >>> correlations(rates)[["modality", "n", "r", "p"]].round(2)
      modality  n    r    p
    0   visual  4  0.9  0.1
    """
    rows = [
        {"modality": modality} | _correlate(words, permutations, np.random.default_rng(seed))
        for modality, words in by_modality(rates)
    ]
    table = pd.DataFrame(rows).reindex(columns=COLUMNS)
    for column in ("p", "p_permutation", "p_partial"):
        table[f"{column}_holm"] = holm(table[column])
    return table


def _correlate(words: pd.DataFrame, permutations: int, rng: np.random.Generator) -> dict:
    words = words[words["rating"].notna()]
    n = len(words)
    if n < 3:
        return {"n": n}
    rate, rating = words["rate"].to_numpy(), words["rating"].to_numpy()
    length = words["word"].str.len().to_numpy(dtype=float)
    shuffles = shuffles_within(words["question"], permutations, rng)
    r = float(pearson(rate, rating))
    low, high = fisher_interval(r, n)

    rate_left, rating_left = _residuals(rate, length), _residuals(rating, length)
    partial = float(pearson(rate_left, rating_left)) if n > 3 else np.nan
    partial_low, partial_high = fisher_interval(partial, n - 1)
    partial_null = over_shuffles(
        lambda some: pearson(_residuals(rate_left[some], length), rating_left), shuffles
    )
    return {
        "n": n,
        "r": r,
        "p": float(pearson_p(r, n)),
        "ci_low": float(low),
        "ci_high": float(high),
        "p_permutation": float(shuffled_p(rate, rating, shuffles)),
        "r_partial": partial,
        "partial_low": float(partial_low),
        "partial_high": float(partial_high),
        "p_partial": float(permutation_p(partial, partial_null)),
        "r_length": float(pearson(rate, length)),
    }


def pearson(x: ArrayLike, y: ArrayLike, where: np.ndarray | None = None) -> np.ndarray:
    """Pearson's r along the last axis, over the places marked in `where`. Arrays broadcast.

    r = Σ(x - x̄)(y - ȳ) / √(Σ(x - x̄)² Σ(y - ȳ)²), or NaN if either side is constant.

    >>> pearson([[1, 2, 3], [3, 2, 1], [2, 2, 2]], [0, 2, 4]).tolist()
    [1.0, -1.0, nan]
    """
    x, y = _centred(x, where), _centred(y, where)
    xy, xx, yy = (np.einsum("...i,...i", a, b) for a, b in ((x, y), (x, x), (y, y)))
    varies = np.minimum(xx, yy) > ROUNDING**2
    return (xy / np.sqrt(np.where(varies, xx * yy, np.nan))).clip(-1, 1)


def pearson_p(r: ArrayLike, n: ArrayLike) -> np.ndarray:
    """Two-sided p of t = r √((n - 2) / (1 - r²)) on n - 2 degrees of freedom.

    >>> pearson_p(0.5, 28).round(4).item()
    0.0067
    """
    freedom = np.where(np.asarray(n) > 2, np.asarray(n) - 2, np.nan)
    return betainc(freedom / 2, 0.5, 1 - np.square(r))


def shuffled_p(rates: np.ndarray, ratings: np.ndarray, shuffles: np.ndarray) -> np.ndarray:
    """The permutation p of r for each row of `rates`, with the ratings in each shuffled order.

    >>> shuffled_p(np.array([1, 2, 4]), np.array([1, 2, 3]), np.array([[1, 0, 2]] * 9)).item()
    0.1
    """
    x, y = _centred(rates), _centred(ratings)
    scale = np.maximum(np.linalg.norm(x, axis=-1, keepdims=True) * np.linalg.norm(y), ROUNDING)
    return permutation_p(pearson(x, y), over_shuffles(lambda s: x / scale @ y[s].T, shuffles))


def fisher_interval(r: ArrayLike, n: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The 95% interval tanh(artanh r ± 1.96 / √(n - 3)).

    >>> np.round(fisher_interval(0.5, 28), 2).tolist()
    [0.16, 0.74]
    """
    margin = ndtri(0.975) / np.sqrt(np.where(np.asarray(n) > 3, np.asarray(n) - 3, np.nan))
    with np.errstate(divide="ignore"):
        z = np.arctanh(r)
    return np.tanh(z - margin), np.tanh(z + margin)


def _centred(values: ArrayLike, where: np.ndarray | None = None) -> np.ndarray:
    values = np.asarray(values, dtype=float)
    if where is None:
        return values - values.mean(axis=-1, keepdims=True)
    total = np.where(where, values, 0).sum(axis=-1, keepdims=True)
    return np.where(where, values - total / np.maximum(where.sum(axis=-1, keepdims=True), 1), 0)


def _residuals(values: np.ndarray, covariate: np.ndarray) -> np.ndarray:
    """What a straight line on the covariate leaves of each row."""
    values, covariate = _centred(values), _centred(covariate)
    slopes = values @ covariate / max(covariate @ covariate, ROUNDING)
    return values - np.multiply.outer(slopes, covariate)

"""Item scores on one dimension, with 95% intervals that count each person once."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

RIDGE = 0.5
"""Keeps the best-worst score finite for an item that always wins, or always loses."""
_Z = ndtri(0.975)
_ROUNDING_VARIANCE = 1 / 12


class Judged(NamedTuple):
    """An element for each option of each answer, with an answer's options next to each other.

    Items are numbered from 0, and each is judged at least once.
    """

    item: np.ndarray
    person: np.ndarray
    trial: np.ndarray
    mark: np.ndarray

    def total(self, values: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(self.item, values)


class Scores(NamedTuple):
    score: np.ndarray
    low: np.ndarray
    high: np.ndarray


def shares(judged: Judged) -> Scores:
    shown = judged.total()
    rate = judged.total(judged.mark) / shown
    return wilson(rate, shown / _repetition(judged, judged.mark - rate[judged.item])[0])


def wilson(rate: np.ndarray, shown: np.ndarray) -> Scores:
    centre = (rate * shown + _Z**2 / 2) / (shown + _Z**2)
    margin = _Z * (shown * rate * (1 - rate) + _Z**2 / 4) ** 0.5 / (shown + _Z**2)
    return Scores(rate, (centre - margin).clip(0, 1), (centre + margin).clip(0, 1))


def means(judged: Judged, low: int, high: int) -> Scores:
    """With a t interval over people. One person gives none.

    People who all give one point still differ by what rounding to a point hides.
    """
    count = judged.total()
    mean = judged.total(judged.mark) / count
    residual = judged.mark - mean[judged.item]
    factor, people = _repetition(judged, residual)
    freedom = np.where(people > 1, people - 1, np.nan)
    variance = np.maximum(judged.total(residual**2) / count, _ROUNDING_VARIANCE)
    margin = stdtrit(freedom, 0.975) * np.sqrt(variance * factor / count * people / freedom)
    return Scores(mean, (mean - margin).clip(low, high), (mean + margin).clip(low, high))


def strengths(judged: Judged) -> Scores:
    """Logits, centred on 0: the best is drawn by exp(score), then the worst by exp(-score).

    So beating strong partners counts for more. An interval is from the likelihood's curvature.
    """
    from scipy.optimize import minimize

    starts = np.flatnonzero(np.diff(judged.trial, prepend=-1))
    sizes = np.diff(starts, append=len(judged.trial))
    rest = judged.mark != 1
    wins = judged.total(judged.mark)

    def chances(score: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
        up, down = np.exp(score)[judged.item], np.exp(-score)[judged.item] * rest
        ups, downs = np.add.reduceat(up, starts), np.add.reduceat(down, starts)
        return up / ups.repeat(sizes), down / downs.repeat(sizes), np.log(ups * downs).sum()

    def loss(score: np.ndarray) -> tuple[float, np.ndarray]:
        best, worst, spread = chances(score)
        slope = judged.total(best - worst) - wins + RIDGE * score
        return spread - wins @ score + RIDGE / 2 * score @ score, slope

    bounds = [(-30, 30)] * len(wins)  # only against overflow while searching
    start, closely = wins / judged.total(), {"ftol": 1e-13}
    score = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options=closely).x
    best, worst, _ = chances(score)
    information = judged.total(best * (1 - best) + worst * (1 - worst))
    factor, _ = _repetition(judged, judged.mark - best + worst)
    margin = _Z * np.sqrt(factor / (information + RIDGE))
    return Scores(score, score - margin, score + margin)


def _repetition(judged: Judged, residual: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By item, how much people who repeat themselves widen the variance, and how many judged it.

    The factor is 1 if nobody met the item twice. If all agree, only people count.
    """
    span = int(judged.person.max()) + 1
    pairs, pair = np.unique(
        judged.item.astype(np.int64) * span + judged.person, return_inverse=True
    )
    people = np.bincount(pairs // span)
    together = np.bincount(pairs // span, np.bincount(pair, residual) ** 2)
    apart = judged.total(residual**2)
    factor = np.divide(together, apart, out=judged.total() / people, where=apart > 0)
    return np.maximum(factor, 1), people

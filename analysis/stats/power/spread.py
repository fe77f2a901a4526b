"""What an effect on appeal comes to in the marks that people give."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.stats.simulation import Effect, Questions
from predictor.sense.questions.design import task_of

_MARKS, _PEOPLE = 600_000, 20
_BEYOND_CHANCE = 4
"""A drift within so many standard errors of this simulation is shrunk to nothing."""


class Spread(NamedTuple):
    """The change in the mark per SD of the predictor, and the variances around it."""

    gain: float
    """The change in the mark per logit of appeal."""
    slope: float
    items: float
    slopes: float
    means: float
    residual: float
    residual_along: float
    """The same, where it bears on the slope: a rate that is nearer a half varies more."""

    @property
    def noise(self) -> float:
        """All that one person adds to one mark."""
        return self.slopes + self.means + self.residual


def spread_of(
    effect: Effect, design: pd.DataFrame, z: np.ndarray, rng: np.random.Generator
) -> Spread:
    """Measured on simulated answers to the design's questions, each drawn with new items.

    Marks are regressed on appeal. What a question's people share beyond that line is the items'.
    """
    task, questions = task_of(design), Questions(design)
    asked = rng.integers(len(questions.tags), size=int(_MARKS / _PEOPLE / questions.sizes.mean()))
    parts: list[list[np.ndarray]] = [[], [], []]
    sizes = []
    for _, rows, picks in questions.alike(asked):
        slopes, means = rng.standard_normal((2, _PEOPLE, len(rows), 1))
        felt = effect.appeal(z[rows], rng.standard_normal(rows.shape))
        felt = felt + effect.slope_sd * slopes * z[rows] + effect.mean_sd * means
        along, mark = np.broadcast_to(z[rows], felt.shape), task.simulate(felt, picks, rng)
        for found, values in zip(parts, (along, felt, mark), strict=True):
            centre = values.mean(axis=-1 if task.relative else None, keepdims=True)
            found.append((values - centre).reshape(_PEOPLE, -1))
        sizes += [rows.shape[1]] * len(rows)
    freedom = sum(sizes) - task.relative * len(sizes)
    along, felt, mark = map(np.hstack, parts)
    gain = np.vdot(felt, mark) / np.vdot(felt, felt)
    rest = mark - gain * felt
    # Where few are picked, people who favour a rare kind add more to its rate than others take.
    drift = np.vdot(along, rest) / np.vdot(along, along)
    chance = _BEYOND_CHANCE**2 * rest.var() / np.vdot(along, along)
    drift *= 1 - chance / max(drift**2, chance)
    rest -= drift * along
    residual = rest.var(axis=0, ddof=1).sum() / freedom
    by_answer = np.add.reduceat(along * rest, np.cumsum(sizes) - sizes, axis=1)
    curvature = max((rest.mean(axis=0) ** 2).sum() / freedom - residual / _PEOPLE, 0)
    return Spread(
        gain=gain,
        slope=gain * effect.word_sd * effect.r + drift,
        items=(gain * effect.word_sd) ** 2 * (1 - effect.r**2) + curvature,
        slopes=(gain * effect.slope_sd) ** 2,
        means=(gain * effect.mean_sd) ** 2 * (not task.relative),
        residual=residual,
        residual_along=by_answer.var(axis=0, ddof=1).sum() / (along[0] ** 2).sum(),
    )

"""A plain model of how people judge items, for rehearsals, calibration and power.

An item has an appeal on a dimension, of which a predictor explains a part. People differ in how
much the predictor sways them, and in their mean. The task adds each answer's noise.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import lcm
from typing import Any

import numpy as np
import pandas as pd

from analysis.stats.cause import cause_in, standardised
from analysis.stats.defaults import EFFECT, MAX_SD, MEAN_SD
from analysis.stats.responses import Responses
from predictor.sense.errors import SenseError
from predictor.sense.questions.design import picks_in, task_of, units_in
from predictor.sense.selection.size import SLOPE_SD, WORD_SD


@dataclass(frozen=True)
class Effect:
    """`r` is the true correlation of items' appeal with the predictor. The rest are in logits.

    At r = 0 the items still differ by `word_sd`, but for reasons that the predictor does not know.
    """

    r: float
    word_sd: float = WORD_SD
    source: str = "assumed"
    slope_sd: float = SLOPE_SD
    """Among people, per SD of the predictor."""
    mean_sd: float = MEAN_SD
    """Among people. It shows only where items are not compared with each other."""

    def __post_init__(self) -> None:
        if not -1 <= self.r <= 1:
            raise SenseError("The effect is a correlation: give a number from -1 to 1.")
        if not 0 < self.word_sd <= MAX_SD:
            raise SenseError(f"The spread of the items must be above 0 and at most {MAX_SD}.")
        if not (0 <= self.slope_sd <= MAX_SD and 0 <= self.mean_sd <= MAX_SD):
            raise SenseError(f"The differences between people must be from 0 to {MAX_SD}.")

    @classmethod
    def given(cls, r: float, **others: Any) -> "Effect":
        """With the default for whatever is None."""
        return cls(r, **{name: value for name, value in others.items() if value is not None})

    def appeal(self, z: np.ndarray, noise: np.ndarray) -> np.ndarray:
        """From the standardised predictor, and each item's own standard normal draw.

        >>> Effect(0.6, 0.5).appeal(np.array([-1, 1]), np.array([0, 1])).round(2).tolist()
        [-0.3, 0.7]
        """
        return self.word_sd * (self.r * z + np.sqrt(1 - self.r**2) * noise)


def in_turns(count: int, hands: int, size: int, rng: np.random.Generator) -> np.ndarray:
    """Rows of `size` numbers below `count`, at random, but each used equally often.

    >>> np.bincount(in_turns(6, 3, 4, np.random.default_rng(0)).ravel()).tolist()
    [2, 2, 2, 2, 2, 2]
    """
    # The pack is shuffled again only between two hands, so no hand repeats what it need not.
    slots, period = np.arange(hands * size), lcm(count, size)
    packs = rng.permuted(np.tile(np.arange(count), (len(slots) // period + 1, 1)), axis=1)
    return packs[slots // period, slots % count].reshape(hands, size)


class Questions:
    """A design's questions as arrays, numbered in its order."""

    def __init__(self, design: pd.DataFrame) -> None:
        of_row, self.tags = pd.factorize(design["question"])
        self.sizes, self._rows = np.bincount(of_row), of_row.argsort(kind="stable")
        self._starts = np.cumsum(self.sizes) - self.sizes
        self.dimension = pd.factorize(design["modality"])[0][self._rows[self._starts]]
        shapes = np.column_stack([self.sizes, picks_in(design.assign(role=design.get("role")))])
        self._shapes, self._shape = np.unique(shapes, axis=0, return_inverse=True)

    def alike(self, asked: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
        """For each shape among these: their places in `asked`, their rows, and the picks."""
        for shape, (size, picks) in enumerate(self._shapes):
            if len(at := np.flatnonzero(self._shape[asked] == shape)):
                yield at, self._rows[self._starts[asked[at], None] + np.arange(size)], picks


class Judges:
    """Careful people. `appeal` is by row of the design, as is what their slopes are `along`."""

    def __init__(
        self,
        design: pd.DataFrame,
        appeal: np.ndarray,
        along: np.ndarray,
        slope_sd: float,
        mean_sd: float,
    ) -> None:
        self.design, self.task, self.questions = design, task_of(design), Questions(design)
        self.appeal, self.along, self.sds = appeal, along, (slope_sd, mean_sd)

    @classmethod
    def under(
        cls, effect: Effect, design: pd.DataFrame, predictor: str, rng: np.random.Generator
    ) -> "Judges":
        z = standardised(design, cause_in(design, predictor))
        unit, units = units_in(design)
        appeal = effect.appeal(z, rng.standard_normal(len(units))[unit])
        return cls(design, appeal, z, effect.slope_sd, effect.mean_sd)

    def answers(
        self, person: np.ndarray, question: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        """As the task stores them. Each call has new people, numbered from 0."""
        dimension = self.questions.dimension
        shape = person.max(initial=0) + 1, dimension.max() + 1, 2
        own = rng.normal(0, self.sds, shape)[person, dimension[question]]
        stored = np.zeros(len(question), int)
        for at, rows, picks in self.questions.alike(question):
            felt = self.appeal[rows] + own[at, :1] * self.along[rows] + own[at, 1:]
            stored[at] = self.task.pack(self.task.simulate(felt, picks, rng).T)
        return stored

    def responses(self, people: int, pages: int, rng: np.random.Generator) -> Responses:
        """Each person answers up to `pages` of each dimension's questions."""
        dimension, tags = self.questions.dimension, self.questions.tags
        parts = []
        for number in range(dimension.max() + 1):
            own = np.flatnonzero(dimension == number)
            asked = own[in_turns(len(own), people, min(pages, len(own)), rng)]
            person = np.arange(people).repeat(asked.shape[1])
            stored = self.answers(person, asked.ravel(), rng).reshape(asked.shape)
            parts.append([asked, stored])
        asked, stored = map(np.hstack, zip(*parts, strict=True))
        trials = {
            "participant": np.arange(people).repeat(asked.shape[1]),
            "question": pd.Categorical.from_codes(asked.ravel(), tags),
            "picks": stored.ravel(),
        }
        return Responses.from_trials(self.design, pd.DataFrame(trials), simulated=True)


def simulate_responses(
    design: pd.DataFrame,
    participants: int,
    questions_per_participant: int = 2,
    effect: float = EFFECT,
    word_sd: float = WORD_SD,
    seed: int = 0,
    *,
    slope_sd: float = SLOPE_SD,
    mean_sd: float = MEAN_SD,
    predictor: str = "",
) -> Responses:
    """Simulated people, who share each dimension's questions evenly.

    The effect is that of `predictor`: by default the rating, or else the role.

    >>> design = pd.DataFrame({"question": "Q1", "modality": "visual", "word": [*"abc"],
    ...                        "role": ["target", "distractor", "distractor"], "rating": 0.5})
    >>> simulate_responses(design, 10).mark.sum().item()
    10
    """
    if participants < 0 or questions_per_participant < 1:
        raise SenseError("Simulate 0 or more people, who each answer at least 1 question.")
    design, rng = design.reset_index(drop=True), np.random.default_rng(seed)
    truth = Effect(effect, word_sd, slope_sd=slope_sd, mean_sd=mean_sd)
    judges = Judges.under(truth, design, predictor, rng)
    return judges.responses(participants, questions_per_participant, rng)

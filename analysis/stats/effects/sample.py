"""One dimension's answers, read once for all of its models."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from analysis.stats.effects.sums import means, pooled
from analysis.stats.groups import groups_of
from analysis.stats.responses import Responses
from predictor.sense.questions.design import picks_in, task_of

MOST_PEOPLE, MOST_CROSSINGS = 1000, 200_000
FEWEST_BATCHES, MOST_BATCHES = 40, 200
Row = dict[str, Any]


def batches_for(people: int, items: int) -> int:
    """Into how many people are pooled, or 0. A larger fit is slow, and the items decide its error.

    >>> batches_for(1000, 200), batches_for(30_000, 28), batches_for(100, 5000)
    (0, 200, 40)
    """
    most = np.clip(MOST_CROSSINGS // max(items, 1), FEWEST_BATCHES, MOST_PEOPLE)
    return int(min(most, MOST_BATCHES)) if people > most else 0


def is_logistic(design: pd.DataFrame) -> bool:
    """For two marks, unless a question asks for under 3/7 of its options, or over 4/7.

    A logistic model of single options takes a fixed number of picks for a difference between
    people. Near a half that does no harm, but with 1 pick of 6 it finds effects that are not there.
    """
    task = task_of(design)
    if len(task.marks) != 2 or not task.relative:
        return len(task.marks) == 2
    picks, options = picks_in(design), design["question"].value_counts()
    return bool(((7 * (2 * picks - options).abs() - options) <= 0).all())


class Sample:
    """`items` are the design's rows that were judged.

    `person`, `row`, `mark` and `count` have an element for each mark, or mean of `count` marks. The
    other arrays have one for each of the `items`.
    """

    def __init__(self, responses: Responses, at: np.ndarray, logit: bool) -> None:
        """`at` has the places in the responses' arrays."""
        self.task, self.logit = responses.task, logit
        person, people = pd.factorize(responses.person[at])
        row, rows = pd.factorize(responses.row[at], sort=True)
        self.items = responses.design.iloc[rows]
        self.unit = groups_of(*(self.items[name] for name in ("cue", "word") if name in self.items))
        self.question = pd.factorize(self.items["question"])[0]
        self.options = np.bincount(self.question)[self.question]
        self.times = np.bincount(row, minlength=len(rows))

        self.mark = (responses.mark[at] - self.task.marks[0]).astype(float)
        self.mean_marks = np.bincount(row, self.mark, len(rows)) / self.times
        self.person, self.row, self.count = person, row, np.ones(len(at))
        self._met = sparse.csr_array((self.count, (person, row)), (len(people), len(rows)))
        self.batches = batches_for(len(people), len(np.unique(self.unit)))
        if self.batches:
            self.person, self.row, self.mark, self.count = pooled(
                person % self.batches, row, self.mark, self.count
            )

    def sd(self, values: pd.Series) -> float:
        """Over the marks. Where they are relative, it is the spread within questions."""
        known = values.notna().to_numpy()
        if not known.any():
            return np.nan
        numbers, times = values.to_numpy()[known, None], self.times[known]
        among = groups_of(self.question[known] * self.task.relative)
        return float(np.average((numbers - means(among, numbers, times)) ** 2, 0, times)[0] ** 0.5)

    def comparable(self, known: np.ndarray) -> np.ndarray:
        """Where marks are relative, an option says nothing without another in its question."""
        return known & (np.bincount(self.question, known)[self.question] > self.task.relative)

    def size(self, kept: np.ndarray) -> dict[str, int]:
        answers = np.zeros(len(kept))
        answers[self.question[kept]] = self.times[kept]
        return {
            "people": int(np.count_nonzero(self._met @ kept)),
            "items": len(np.unique(self.unit[kept])),
            "answers": int(answers.sum()),
        }


def by_dimension(
    responses: Responses, rows_of: Callable[[str, Sample], Iterable[Row]]
) -> list[Row]:
    """Each dimension's rows, in the order of the design.

    Dimensions are taken side by side, as a fit uses one core and leaves Python free.
    """
    codes, names = pd.factorize(responses.design["modality"])
    dimension = codes.astype(np.int16)[responses.row]
    logit = is_logistic(responses.design)
    samples = [Sample(responses, np.flatnonzero(dimension == n), logit) for n in range(len(names))]

    def named(name: str, sample: Sample) -> list[Row]:
        return [{"dimension": name} | row for row in rows_of(name, sample)]

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return [row for rows in threads.map(named, names, samples) for row in rows]

"""Teach a model from people's scores, and test that on held-out words."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.learning.agreement import agreement, held_out
from predictor.sense.learning.fitting import Learner
from predictor.sense.limits import MAX_DIMENSIONS, MAX_ITEMS
from predictor.sense.models.lesson import Impression, Lesson
from predictor.sense.models.model import Model
from predictor.sense.progress import Progress, silent

FEWEST_WORDS = 20


class Taught(NamedTuple):
    lesson: Lesson
    dimensions: list[str]
    agreement: pd.DataFrame
    curve: pd.DataFrame
    """The last row of the agreement, by the number of `words` learned from."""


def teach(base: Model, judged: pd.DataFrame, seed: int = 0, progress: Progress = silent) -> Taught:
    """`judged` has a `word`'s `score` on a `dimension`, which is comparable within its `group`.

    It also has the `weight` that the score deserves, and its dimension's `ceiling`.
    """
    _check(words := judged["word"].unique().tolist(), {*base.dimensions, *judged["dimension"]})
    seen = base.read(words, progress)
    rated = np.isfinite(seen.ratings).all(axis=1)
    words = [word for word, known in zip(words, rated, strict=True) if known]
    if len(words) < FEWEST_WORDS:
        raise SenseError(f"The model {base.name} can rate only {len(words)} of these words.")
    seen = Impression(words, *(each[rated] for each in seen[1:]))
    judged = judged.assign(row=pd.Index(words).get_indexer(judged["word"])).query("row >= 0")
    learner = Learner(base, seen, judged["dimension"].unique())
    column = pd.Index(base.dimensions).get_indexer(judged["dimension"])
    before = np.where(column < 0, np.nan, seen.ratings[judged["row"], column])
    tests = {
        count: agreement(judged, before, after, seed)
        for count, after in held_out(learner, judged, seed, progress)
    }
    curve = pd.DataFrame(
        [table.iloc[-1] for table in tests.values()], pd.Index(tests, name="words")
    )
    progress("Learning from every word", 0, 1)
    return Taught(
        learner.lesson(judged),
        learner.dimensions,
        tests[max(tests)],
        curve.drop(columns=["dimension", "items"]).reset_index(),
    )


def _check(words: list[str], dimensions: set[str]) -> None:
    if not FEWEST_WORDS <= len(words) <= MAX_ITEMS:
        raise SenseError(
            f"A model can learn from {FEWEST_WORDS} to {MAX_ITEMS:,} words, and people have "
            f"judged {len(words):,}."
        )
    if len(dimensions) > MAX_DIMENSIONS:
        raise SenseError(f"A model can have at most {MAX_DIMENSIONS} dimensions.")

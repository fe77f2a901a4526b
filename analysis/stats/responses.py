"""Who gave which mark to which item: the input of every statistic."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.questions import Task
from predictor.sense.questions.design import task_of


@dataclass(frozen=True, eq=False)
class Responses:
    """The four arrays have an element for each option of each answer.

    An answer's options lie next to each other, in the order of the design. A person may answer a
    question more than once.
    """

    design: pd.DataFrame
    people: pd.Index
    person: np.ndarray
    """A place in `people`."""
    trial: np.ndarray
    """The answer's number, which rises through the arrays."""
    row: np.ndarray
    """A place in `design`."""
    mark: np.ndarray
    simulated: bool = False

    def __len__(self) -> int:
        return len(self.people)

    @cached_property
    def task(self) -> Task:
        return task_of(self.design)

    def total(self, values: np.ndarray | None = None) -> np.ndarray:
        """For each row of the design, how often it was judged, or the sum of these values."""
        return np.bincount(self.row, values, len(self.design)).astype(int)

    def of(self, who: np.ndarray) -> Responses:
        """The responses of the people marked in a boolean array."""
        kept = who[self.person]
        person = (np.cumsum(who, dtype=np.int32) - 1)[self.person[kept]]
        rest = self.trial[kept], self.row[kept], self.mark[kept]
        return Responses(self.design, self.people[who], person, *rest, self.simulated)

    @classmethod
    def from_trials(
        cls, design: pd.DataFrame, trials: pd.DataFrame, simulated: bool = False
    ) -> Responses:
        """From one row per answer: `participant`, `question` and `picks`.

        `picks` is as the task stores it: for choosing, the sum of 2^i over each i-th word chosen.
        """
        design = _checked(design)
        person, people = pd.factorize(trials["participant"])
        column, questions = pd.factorize(design["question"])
        asked = questions.get_indexer(trials["question"])
        if (asked < 0).any():
            raise SenseError(
                f"The design has no question {trials['question'].iloc[asked.argmin()]!r}."
            )
        sizes = np.bincount(column)
        trial = np.arange(len(trials), dtype=np.int32).repeat(sizes[asked])
        option = np.arange(len(trial), dtype=np.int32) - _starts(sizes[asked])[trial]
        row = column.argsort(kind="stable").astype(np.int32)[_starts(sizes)[asked][trial] + option]
        mark = task_of(design).mark(trials["picks"].to_numpy(np.int32)[trial], option)
        return cls(
            design,
            people,
            person.astype(np.int32)[trial],
            trial,
            row,
            mark.astype(np.int32),
            simulated,
        )

    @classmethod
    def from_long(cls, design: pd.DataFrame, long: pd.DataFrame) -> Responses:
        """From one row per item shown: `response_id`, `question`, `word` and the task's mark.

        That is `chosen` (0 or 1), `best_worst` (1, 0 or -1) or `response`. A column `trial` tells
        repeats apart. If there is a column `included`, as in the long export, only its 1s count.
        """
        design = _checked(design)
        task = task_of(design)
        long = long[long["included"] == 1] if "included" in long else long
        _require(long, ["response_id", "question", "word", task.column], "responses")
        long, options = _as_text(long), pd.MultiIndex.from_frame(design[["question", "word"]])
        row = options.get_indexer(pd.MultiIndex.from_frame(long[["question", "word"]]))
        if (row < 0).any():
            stray = long.iloc[row.argmin()]
            raise SenseError(f"The design has no word {stray['word']!r} in {stray['question']}.")
        if not long[task.column].astype(float, errors="ignore").isin(task.marks).all():
            raise SenseError(f"Every value of `{task.column}` must be {task.marks_told}.")
        keys = [name for name in ("response_id", "question", "trial") if name in long]
        if long.duplicated([*keys, "word"]).any():
            raise SenseError("The responses list a person's answer to a question more than once.")
        person, people = pd.factorize(long["response_id"], use_na_sentinel=False)
        trial = long.groupby(keys, sort=False, dropna=False).ngroup().to_numpy()
        order = np.lexsort((row, trial))
        arrays = person, trial, row, long[task.column].to_numpy(float)
        person, trial, row, mark = (each[order].astype(np.int32) for each in arrays)
        simulated = "simulated" in long and bool(long["simulated"].eq(1).any())
        return cls(design, people, person, trial, row, mark, simulated)


def _starts(sizes: np.ndarray) -> np.ndarray:
    return (np.cumsum(sizes) - sizes).astype(np.int32)


def _checked(design: pd.DataFrame) -> pd.DataFrame:
    _require(design, ["question", "modality", "word"], "design")
    if design["word"].isna().any():
        raise SenseError("A word of the design is missing. Read it with keep_default_na=False.")
    if design.duplicated(["question", "word"]).any():
        raise SenseError("The design lists a word twice in one question.")
    design = _as_text(design).reindex(columns=[*dict.fromkeys([*design, "role", "rating"])])
    role, rating = design["role"].astype(object).fillna(""), design["rating"].replace("", None)
    return design.assign(role=role, rating=rating.astype(float)).reset_index(drop=True)


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    """pandas reads items that are all numerals as numbers."""
    names = table.filter(["modality", "word", "cue"]).select_dtypes("number").dropna(axis=1)
    return table.astype(dict.fromkeys(names, str))


def _require(table: pd.DataFrame, columns: Sequence[str], name: str) -> None:
    if missing := [column for column in columns if column not in table]:
        raise SenseError(f"The {name} table lacks the column {', '.join(missing)}.")

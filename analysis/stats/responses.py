"""Who saw and who chose each word: the input of every statistic."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.questions import CHOOSE, Task


@dataclass(frozen=True)
class Responses:
    """`shown` and `chosen` have one row per person and one column per row of `design`.

    A word counts as shown only if the person answered its question.
    """

    design: pd.DataFrame
    people: pd.Index
    shown: np.ndarray
    chosen: np.ndarray
    task: Task = CHOOSE

    def __len__(self) -> int:
        return len(self.people)

    def of(self, who: np.ndarray) -> Responses:
        """The responses of the people marked in a boolean array."""
        return replace(
            self, people=self.people[who], shown=self.shown[who], chosen=self.chosen[who]
        )

    @classmethod
    def from_trials(
        cls, design: pd.DataFrame, trials: pd.DataFrame, task: Task = CHOOSE
    ) -> Responses:
        """From one row per answer: `participant`, `question` and `picks`.

        `picks` is as the task stores it: by default, the sum of 2^i over each i-th word chosen.
        """
        design = _checked(design)
        person, people = pd.factorize(trials["participant"])
        column, questions = pd.factorize(design["question"])
        picks = np.zeros((len(people), len(questions)), dtype=np.int32)
        asked = questions.get_indexer(trials["question"])
        if (asked < 0).any():
            raise SenseError(
                f"The design has no question {trials['question'].iloc[asked.argmin()]!r}."
            )
        answered = np.zeros_like(picks, dtype=bool)
        picks[person, asked], answered[person, asked] = trials["picks"], True
        chosen = np.empty((len(people), len(design)), dtype=bool)
        for row, option in enumerate(design.groupby("question").cumcount()):
            chosen[:, row] = task.mark(picks[:, column[row]], option)
        return cls(design, people, answered[:, column], chosen, task)

    @classmethod
    def from_long(cls, design: pd.DataFrame, long: pd.DataFrame) -> Responses:
        """From one row per word shown: `response_id`, `question`, `word` and `chosen` (0 or 1).

        If the table has a column `included`, as the long export does, only its 1s count.
        """
        design = _checked(design)
        long = long[long["included"] == 1] if "included" in long else long
        _require(long, ["response_id", "question", "word", "chosen"], "responses")
        options = pd.MultiIndex.from_frame(design[["question", "word"]])
        column = options.get_indexer(pd.MultiIndex.from_frame(long[["question", "word"]]))
        if (column < 0).any():
            row = long.iloc[column.argmin()]
            raise SenseError(f"The design has no word {row['word']!r} in {row['question']}.")
        if not long["chosen"].isin([0, 1]).all():
            raise SenseError("Every value of `chosen` must be 0 or 1.")
        if long.duplicated(["response_id", "question", "word"]).any():
            raise SenseError("The responses list a person's answer to a question more than once.")
        person, people = pd.factorize(long["response_id"], use_na_sentinel=False)
        shown, chosen = np.zeros((2, len(people), len(design)), dtype=bool)
        shown[person, column] = True
        chosen[person, column] = long["chosen"]
        return cls(design, people, shown, chosen)


def _checked(design: pd.DataFrame) -> pd.DataFrame:
    _require(design, ["question", "modality", "word", "role", "rating"], "design")
    if design["word"].isna().any():
        raise SenseError("A word of the design is missing. Read it with keep_default_na=False.")
    if design.duplicated(["question", "word"]).any():
        raise SenseError("The design lists a word twice in one question.")
    return design.reset_index(drop=True)


def _require(table: pd.DataFrame, columns: Sequence[str], name: str) -> None:
    if missing := [column for column in columns if column not in table]:
        raise SenseError(f"The {name} table lacks the column {', '.join(missing)}.")

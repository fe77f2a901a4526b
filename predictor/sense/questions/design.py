"""The design format: a table with a row for each option of each question."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from predictor.sense.questions import CHOOSE, Task, task_class

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

Row = dict[str, Any]
DESIGN_COLUMNS = ["question", "modality", "prompt", "word", "role", "rating"]
"""Every design has these, though a role may be empty and a rating NaN."""
TASK_COLUMNS = ["task", "scale_low", "scale_high"]
QUESTION_COLUMNS = ["picks", "cue", "labels"]
MEDIA = ["sound", "picture"]
CUE_MEDIA = [f"cue_{kind}" for kind in MEDIA]
FORMAT_COLUMNS = [*DESIGN_COLUMNS, *TASK_COLUMNS, *QUESTION_COLUMNS, *MEDIA, *CUE_MEDIA]
"""A design has the others only if it needs them. Any column beyond these is a variable."""
TARGET, DISTRACTOR = ROLES = ("target", "distractor")
SPELLING = "spelling_"
"""Begins the name of a rating that is not the study's own model's, but the shipped form head's."""


def is_target(rows: Any) -> Any:
    """Of one row, or of each row of a table."""
    return rows["role"] == TARGET


def has_roles(design: pd.DataFrame) -> bool:
    return "role" in design and bool(is_target(design).any())


def has_ratings(design: pd.DataFrame) -> bool:
    return "rating" in design and bool(design["rating"].notna().any())


def variables_in(columns: Iterable[str]) -> list[str]:
    return [name for name in columns if name not in FORMAT_COLUMNS]


def rating_column(dimension: str) -> str:
    """The variable with each word's rating on a dimension, whichever one it is asked about."""
    return f"rating_{dimension}"


def lengths_in(design: pd.DataFrame) -> pd.Series:
    """Each item's letters. A picture, a number or a file's name has none: NaN."""
    counts = {word: sum(map(str.isalpha, word)) for word in design["word"].unique()}
    written = ~design["word"].str.contains(r"\.\w{3,4}$")
    if "picture" in design:
        written &= design["picture"].fillna("") == ""
    lengths = design["word"].map(counts).astype(float)
    return lengths.where(written & (lengths > 0))


def picks_in(design: pd.DataFrame) -> pd.Series:
    """By question, how many a person chooses: its `picks`, or as many as it has targets, or 1."""
    if "picks" in design:
        return design.groupby("question", sort=False)["picks"].first().astype(int)
    return is_target(design).groupby(design["question"], sort=False).sum().clip(lower=1)


def words_by_question(design: pd.DataFrame) -> dict[str, list[str]]:
    words: dict[str, list[str]] = {}
    for tag, word in zip(design["question"].tolist(), design["word"].tolist(), strict=True):
        words.setdefault(tag, []).append(word)
    return words


def labels_in(cell: str) -> tuple[str, ...]:
    """
    >>> labels_in("spiky | | round"), labels_in("")
    (('spiky', '', 'round'), ())
    """
    return tuple(label.strip() for label in cell.split("|")) if cell else ()


def task_of(design: pd.DataFrame) -> Task:
    """A table is all that a notebook or a file gives, so its columns must tell."""
    if "task" not in design or design.empty:
        return CHOOSE
    name, *settings = TASK_COLUMNS
    first = design.iloc[0]
    task = task_class(first[name])
    return task(**{key: int(first[key]) for key in settings if key in first and hasattr(task, key)})


def task_columns(task: Task) -> Row:
    """What to assign to a design of this task."""
    return {} if task == CHOOSE else {"task": task.name, **task.settings}


def units_in(design: pd.DataFrame) -> tuple[np.ndarray, pd.DataFrame]:
    """What gets a score: an item on a dimension, under its cue if it has one.

    Gives each row's unit, numbered from 0, and each unit's first row of the design.
    """
    keys = [name for name in ("modality", "cue", "word") if name in design]
    unit = design.groupby(keys, sort=False, dropna=False).ngroup().to_numpy()
    return unit, design[~design.duplicated(keys)].reset_index(drop=True)


class Aim(NamedTuple):
    """What a study expects people to follow: a rating, or else the targets, if it has any."""

    by_rating: bool
    columns: tuple[str, ...] = ()
    """The variables that tell its targets from its distractors."""

    def cause(self, design: pd.DataFrame) -> pd.Series:
        """For each row."""
        return design["rating"] if self.by_rating else is_target(design).astype(float)


RATINGS, UNRATED, FORMS = Aim(True), Aim(False), Aim(False, columns=("form",))


def aim_of(design: pd.DataFrame) -> Aim:
    if "form" in design and has_roles(design) and has_ratings(design):
        return FORMS
    return RATINGS if has_ratings(design) else UNRATED

"""The design format: a table with a row for each option of each question."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]
DESIGN_COLUMNS = ["question", "modality", "prompt", "word", "role", "rating"]
TARGET, DISTRACTOR = ROLES = ("target", "distractor")


def is_target(rows: Any) -> Any:
    """Of one row, or of each row of a table."""
    return rows["role"] == TARGET


def picks_in(design: pd.DataFrame) -> pd.Series:
    """By question, how many words a person chooses: as many as it has targets."""
    return is_target(design).groupby(design["question"], sort=False).sum()


class Aim(NamedTuple):
    """The kind of a study: what its targets have that its distractors lack."""

    by_rating: bool
    columns: tuple[str, ...] = ()
    """What its design adds to the format."""

    def cause(self, design: pd.DataFrame) -> pd.Series:
        """What the study expects people to follow, for each row."""
        return design["rating"] if self.by_rating else is_target(design).astype(float)


RATINGS, FORMS = Aim(by_rating=True), Aim(by_rating=False, columns=("form",))


def aim_of(columns: Container[str]) -> Aim:
    """A table is all that a notebook or a file gives, so its columns must tell."""
    return FORMS if "form" in columns else RATINGS

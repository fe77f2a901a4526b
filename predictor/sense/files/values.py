"""What the text in a column means: numbers, or the levels of a variable."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from predictor.sense.errors import SenseError

if TYPE_CHECKING:
    import pandas as pd

_FEW_LEVELS = 8
_NUMBER = r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?"
NO_NUMBER = ["", "na", "n/a", "#n/a", "nan", "null", "none", ".", "-", "–"]
is_number = re.compile(_NUMBER).fullmatch


def refuse(file: str, column: pd.Series, wrong: pd.Series, reason: str) -> None:
    """Name the first cell of a column of `read_table` that is marked as wrong, if one is."""
    if wrong.any():
        row = wrong.idxmax()
        cell = (
            repr(column[row][:50]) if isinstance(column[row], str) and column[row] else "the cell"
        )
        raise SenseError(f"{file}, row {row}, column {column.name}: {cell} {reason}")


def numbers(column: pd.Series, file: str) -> pd.Series:
    """A column of `read_table` as floats, with either decimal mark. Empty or `NA` is NaN."""
    import numpy as np

    cells = column.str.replace("−", "-")
    valid = cells.str.fullmatch(_NUMBER)
    refuse(file, column, ~cells[~valid].str.lower().isin(NO_NUMBER), "is not a number.")
    for mark, name, otherwise in (",", "comma", r"\.|^[0-9]{3}$"), (".", "point", ","):
        marked = cells[valid & cells.str.contains(mark, regex=False)]
        grouped = marked.str.fullmatch(rf"[+-]?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}")
        if len(marked) and grouped.all() and cells[valid].str.contains(otherwise).any():
            why = f"may hold a decimal {name} or a thousands separator. Write it without."
            refuse(file, column, grouped, why)
    values = cells.where(valid, "nan").str.replace(",", ".").astype(object).astype(float)
    refuse(file, column, np.isinf(values), "is too large.")
    return values


def variable(cells: pd.Series, file: str, notes: list[str]) -> pd.Series:
    """Numbers if it holds nothing else, or else text. A slip among numbers is noted."""
    try:
        values = numbers(cells, file)
    except SenseError as slip:
        if cells[cells != ""].str.fullmatch(r"[-+−]?\d[\d., ]*").mean() > 0.5:
            notes.append(f"{slip} So that column is kept as text.")
        return _levels(cells.where(cells != ""), notes)
    if values.isna().all() or cells.str.match(r"0\d|\d{16,}$").any():  # codes, such as 007
        return cells.where(cells != "")
    return values.astype(int) if cells.str.fullmatch(r"-?\d{1,15}").all() else values


def _levels(cells: pd.Series, notes: list[str]) -> pd.Series:
    """`Voiced` is `voiced`. But in a lone letter or a transcription, a capital may be a sound."""
    keys = cells.where(cells.str.len() < 2, cells.str.lower())  # casefold makes Maße Masse
    if not keys.nunique() < cells.nunique() or keys.nunique() > _FEW_LEVELS:
        return cells
    merged = cells.groupby(keys).transform("first")
    kept = ", ".join(merged[cells.notna() & (merged != cells)].unique())
    notes.append(f"Values of {cells.name} that differ only in capitals count as one: {kept}.")
    return merged

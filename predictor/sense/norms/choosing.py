"""Telling mean ratings from the counts, spreads and frequencies that are published beside them."""

from contextlib import suppress

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading, names_shown
from predictor.sense.files.values import NO_NUMBER, numbers
from predictor.sense.modalities import MODALITIES
from predictor.sense.norms import names
from predictor.sense.norms.scales import Scale, narrowest

_ENOUGH_ROWS = 10
"""Fewer means may all be whole numbers by chance."""


def rating_columns(cells: pd.DataFrame, reading: Reading, scale: Scale | None) -> list[str]:
    """By their names, and where a name leaves it open, by their values."""
    senses = [column for column in cells if names.is_sense(column)]
    if len(senses) >= len(MODALITIES):
        return senses
    found = [
        column
        for column in cells
        if column in senses or (not names.is_no_rating(column) and _is_numeric(cells[column]))
    ]

    def leave_out(columns: list[str], why: str) -> None:
        if columns and len(columns) < len(found):
            found[:] = [column for column in found if column not in columns]
            reading.notes.append(f"Not taken for ratings, as {why}: {names_shown(columns)}.")

    values = {}
    for column in found:
        with suppress(SenseError):  # If it stays, its slip is reported.
            values[column] = numbers(cells[column], reading.file).dropna()
    spread = [names.subject(each) for each in cells if names.SPREADS & set(names.parts(each))]
    paired = [column for column in found if names.subject(column) in spread]
    means = {*senses, *(each for each in paired if "mean" in names.parts(each))}

    whole = [
        column
        for column, each in values.items()
        if column not in means and len(each) >= _ENOUGH_ROWS and (each % 1 == 0).all()
    ]
    leave_out(whole, "they hold only whole numbers, beside columns of means")
    leave_out(names.of_subgroups(found), "they are for subgroups of the raters")
    doubtful = [
        column
        for column in found
        if column in values
        and column not in (*senses, *paired)
        and (paired or names.EITHER.intersection(names.parts(column)))
    ]
    leave_out([each for each in doubtful if not _fits(values[each], scale)], "they fit no scale")
    return found


def _is_numeric(column: pd.Series) -> bool:
    """Mostly numbers, so that a slip is reported and does not hide its column.

    A spreadsheet's error counts for neither side, and a mean may have its SD in the same cell.
    """
    filled = column[~column.str.lower().isin(NO_NUMBER) & ~column.str.startswith("#")]
    return bool(filled.str.fullmatch(r"[-+−]?[.,]?\d[\d.,eE+-]*(?: *[(±].*)?").mean() > 0.5)


def _fits(values: pd.Series, scale: Scale | None) -> bool:
    ends = scale or narrowest(values.min(), values.max())
    if not ends or not values.between(*ends).all():
        return False
    return values.max() - values.min() > (ends[1] - ends[0]) / 3

"""A long table of text, held as categories: its millions of cells have few different values."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading, Row, asking
from predictor.sense.files.roles import TableFile
from predictor.sense.files.tables import HEADER_WITHIN, fitted, name_key, named_twice, tables_in
from predictor.sense.files.values import numbers, refuse, variable
from predictor.sense.progress import Progress, silent

_CELLS_AT_ONCE = 500_000


def read_cells(
    path: TableFile, known: Callable[[str], bool], progress: Progress = silent
) -> tuple[pd.DataFrame, Reading]:
    """The rows under the header, indexed by row number, with columns named as in the file.

    The header is the row with the most `known` names, each given as its `name_key`.
    """
    named = {*map(name_key, path.columns.values())} - {""}
    head, rows, reading = _header(path, lambda key: key in named or known(key))
    reading.show(head, header=True)
    with asking(reading):
        return _cells(path, chain(head[1:], rows), reading, known, progress), reading


def _cells(
    path: TableFile,
    rows: Iterator[Row],
    reading: Reading,
    known: Callable[[str], bool],
    progress: Progress,
) -> pd.DataFrame:
    header = reading.names
    names: dict[int, str] = {}
    for at, name in enumerate(header):
        again = name.casefold() in map(str.casefold, names.values())
        if name and known(name_key(name)) and name_key(name) in map(name_key, names.values()):
            raise named_twice(path.name, name)
        names[at] = f"{name} ({at + 1})" if name and again else name or f"column {at + 1}"
    numbered: list[int] = []
    parts: dict[int, list[pd.Categorical]] = {at: [] for at in names}
    body = (row for row in rows if row[1] != header)
    while chunk := list(islice(body, _CELLS_AT_ONCE // len(header) + 1)):
        progress("Reading the rows", len(numbered), 0)
        numbered += [number for number, _ in chunk]
        block = np.array([fitted(*row, len(header), path.name) for row in chunk], dtype=object)
        for at, column in parts.items():
            column.append(pd.Categorical.from_codes(*pd.factorize(block[:, at])))
    if not numbered:
        raise SenseError(f"{path.name} has a header but no rows under it.")
    table = pd.DataFrame({names[at]: union_categoricals(parts[at]) for at in names}, numbered)
    nameless = [name for at, name in names.items() if not header[at]]
    # R numbers the rows in a first column without a name.
    numbering = names[0] in nameless and table[names[0]].is_unique
    unused = [n for n in nameless if table[n].eq("").all() or (numbering and n == names[0])]
    reading.names = ["" if name in unused else name for name in names.values()]
    table = table.drop(columns=unused)
    return table[table.ne("").any(axis="columns")]


def _header(
    path: TableFile, known: Callable[[str], bool]
) -> tuple[list[Row], Iterator[Row], Reading]:
    """The first rows from the header on, and the rest.

    Where no sheet has two known names in a row, it is the first row that is nearly full.
    """
    fallback = None
    for sheet in tables_in(path, limits.MAX_RESPONSE_CELLS, path.sheet):
        if not (head := list(islice(sheet, HEADER_WITHIN))):
            continue
        hits = [sum(map(known, set(map(name_key, cells)))) for _, cells in head]
        if max(hits) > 1:
            return head[hits.index(max(hits)) :], iter(sheet), sheet.reading
        filled = [sum(map(bool, cells)) for _, cells in head]
        at = next(at for at, count in enumerate(filled) if count >= max(filled) - 1)
        fallback = fallback or (head[at:], iter(sheet), sheet.reading)
    if fallback is None:
        raise SenseError(f"{path.name} is empty.")
    return fallback


def per_value(column: pd.Series, read: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """`read` sees each value once, in its first row, which a refusal can then name."""
    values = read(column.drop_duplicates().astype(str))
    return values.iloc[pd.factorize(column)[0]].set_axis(column.index)


def whole_numbers(column: pd.Series, file: str, low: float, high: float) -> pd.Series:
    """As floats, since a missing one is NaN."""

    def read(cells: pd.Series) -> pd.Series:
        values = numbers(cells, file)
        wrong = (values % 1 > 0) | (values < low) | (values > high)
        refuse(file, cells, wrong, f"must be a whole number from {low:,} to {high:,}.")
        return values

    return per_value(column, read)


def typed(column: pd.Series, file: str = "", notes: list[str] | None = None) -> pd.Series:
    """As a variable: numbers or text, and missing where it is empty."""
    return per_value(column, lambda cells: variable(cells, file, [] if notes is None else notes))

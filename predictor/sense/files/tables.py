"""The one way of opening a user's table. Every cell is text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import FIRST_ROWS, Reading, Row, Unclear, names_shown
from predictor.sense.files.safe_csv import unguarded
from predictor.sense.files.table_files import Sheet, sheets
from predictor.sense.files.text_tables import TABLE, Style

if TYPE_CHECKING:
    import pandas as pd

HEADER_WITHIN = 50
"""How many rows are searched for a header."""
SHAPE_WITHIN = 1000


def name_key(name: str) -> str:
    """What is left of a name whatever its capitals, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def spelled_in(names: Sequence[str], name: str) -> str | None:
    """The one of `names` that someone means, however they typed it."""
    for spelling in (str, str.lower, name_key):
        wanted = spelling(name.strip())
        if found := next((each for each in names if wanted and spelling(each) == wanted), None):
            return found
    return None


def column_named(name: str, names: Sequence[str], file: str, option: str = "column") -> str:
    """As the file spells it. One without a header may be named by its number."""
    if found := spelled_in(names, name) or spelled_in(names, f"column {name}"):
        return found
    has = names_shown(list(filter(None, names)), 30)
    raise SenseError(f"{file} has no column {name}. It has: {has}.", option)


def named_twice(file: str, column: str) -> SenseError:
    return SenseError(f"{file} has two columns named {column}. Rename or remove one.")


def tables_in(
    path: PathLike[str] | str, max_cells: int, sheet: str | None = None, style: Style = TABLE
) -> Iterator[Sheet]:
    """Each sheet's non-empty rows, read as they are asked for, cells stripped."""
    for each in sheets(Path(path), sheet, style):
        rows = _tidied(each.rows, each.reading.file, max_cells)
        each.reading.show(head := list(islice(rows, FIRST_ROWS)))
        yield Sheet(chain(head, rows), each.reading)


def _tidied(rows: Iterator[Row], name: str, max_cells: int) -> Iterator[Row]:
    count = 0
    for number, cells in rows:
        count += len(cells)
        if count > max_cells or number > limits.MAX_ROWS:
            raise SenseError(
                f"{name} is over the limit of {limits.MAX_ROWS:,} rows or {max_cells:,} cells."
            )
        text = "".join(cells)
        if "'" in text:
            cells = [unguarded(cell) if "'" in cell else cell for cell in cells]
        # A table copied from a chat or a README brings its code fence.
        if text and not text.isspace() and not text.startswith("```"):
            yield number, list(map(str.strip, cells))


def filled_sheets(
    path: PathLike[str] | str, sheet: str | None = None, style: Style = TABLE
) -> Iterator[Sheet]:
    """Each sheet with any rows. Columns that are empty in its first thousand are left out."""
    for each in tables_in(path, limits.MAX_CELLS, sheet, style):
        if head := list(islice(each, SHAPE_WITHIN)):
            width = max(len(cells) for _, cells in head)
            used = [at for at in range(width) if any(any(cells[at : at + 1]) for _, cells in head)]
            rows = chain(head, each)
            yield Sheet(rows if len(used) == width else _narrowed(rows, used), each.reading)


def _narrowed(rows: Iterable[Row], used: list[int]) -> Iterator[Row]:
    return ((number, [cells[at] for at in used if at < len(cells)]) for number, cells in rows)


def read_table(
    path: Path | str, required: Sequence[str], sheet: str | None = None
) -> tuple[pd.DataFrame, Reading]:
    """The rows under the header that holds `required`, indexed by row number.

    Column names are lower-cased, and the required ones are found however they are spelled.
    Anything above the header, such as a title, is skipped, and so are columns without a name.
    """
    spellings = {name_key(name): name for name in required}
    missing, nearest = list(required), None
    for rows in tables_in(path, limits.MAX_CELLS, sheet):
        head = list(islice(rows, HEADER_WITHIN))
        for at, (_, header) in enumerate(head):
            names = [spellings.get(name_key(cell), cell.lower()) for cell in header]
            lacking = [name for name in required if name not in names]
            if nearest is None or len(lacking) < len(missing):
                missing, nearest = lacking, rows.reading
                nearest.show(head[at:], header=True)
            if not lacking:
                body = (row for row in chain(head[at + 1 :], rows) if row[1] != header)
                return framed(body, names, required, Path(path).name), rows.reading
    lacks = f" It lacks: {', '.join(missing)}." if len(missing) < len(required) else ""
    raise Unclear(
        f"{Path(path).name} needs a header row with: {', '.join(required)}.{lacks}",
        nearest or Reading(Path(path).name),
    )


def framed(
    rows: Iterable[Row], names: list[str], required: Sequence[str], file: str
) -> pd.DataFrame:
    import pandas as pd

    columns: dict[str, int] = {}
    for at, name in enumerate(names):
        if name in columns and name in required:
            raise named_twice(file, name)
        if name:
            columns[f"{name} ({at + 1})" if name in columns else name] = at
    body = {number: fitted(number, cells, len(names), file) for number, cells in rows}
    table = pd.DataFrame(list(body.values()), list(body), range(len(names)), dtype=str)
    table = table[list(columns.values())].set_axis(list(columns), axis="columns")
    return table[(table != "").any(axis="columns")]


def fitted(number: int, cells: list[str], width: int, file: str) -> list[str]:
    """A row at its header's width. Cells beyond it mean that the row's columns have slipped."""
    if len(cells) == width:
        return cells
    if any(cells[width:]):
        raise SenseError(
            f"{file}, row {number} has {len(cells)} cells but the header has {width}. "
            "A cell that holds the separator, such as a decimal comma, needs quotation marks."
        )
    return cells[:width] + [""] * (width - len(cells))

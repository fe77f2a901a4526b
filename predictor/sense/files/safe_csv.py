"""The one way of writing a table: as CSV in which no text can run as a formula."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from predictor.sense.files.values import is_number
from predictor.sense.files.writing import replacing

if TYPE_CHECKING:
    import pandas as pd

# A spreadsheet set to another separator starts a new cell after a semicolon, tab or line break.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ '\"]*[=+@-])|^(?='*[\t\r\n])")
_GUARD = re.compile(r"(^|[;\t\r\n])'(?=[ '\"]*[=+@-])|^'(?='*[\t\r\n])")


def unguarded(cell: str) -> str:
    """A cell as it was before `write_rows` made it safe."""
    return _GUARD.sub(r"\1", cell)


def write_rows(out: TextIO, rows: Iterable[Iterable[object]]) -> None:
    """CSV in which no text can run as a spreadsheet formula. Open `out` with `newline=""`.

    Such text gets a leading apostrophe, which the readers here take off again.
    """

    def guarded(text: str) -> str:
        if not _FORMULA.search(text) or (text[0] == "-" and is_number(text)):
            return text
        return _FORMULA.sub(r"\1'", text)

    csv.writer(out).writerows(
        [guarded(cell) if isinstance(cell, str) and not cell.isalnum() else cell for cell in row]
        for row in rows
    )


def csv_text(cells: Iterable[object]) -> str:
    """Cells as `write_rows` writes them, each followed by a comma: part of a line, to reuse."""
    out = io.StringIO()
    write_rows(out, [["start", *cells, ""]])
    return out.getvalue().removeprefix("start,").removesuffix("\r\n")


def write_table(out: TextIO, table: pd.DataFrame) -> None:
    """A data frame through `write_rows`, without its index. NaN is an empty cell."""
    cells = table.astype(object).where(table.notna(), None)
    write_rows(out, chain([table.columns], cells.itertuples(index=False, name=None)))


def save_table(path: Path, table: pd.DataFrame) -> None:
    """A CSV file that appears only once it is whole."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as out:
        write_table(out, table)

"""The one way of opening a user's table, and of writing one. Every cell is text."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.table_files import Row, sheets
from predictor.sense.files.writing import replacing

if TYPE_CHECKING:
    import pandas as pd

HEADER_WITHIN = 50
"""How many rows are searched for a header."""
_FEW_LEVELS = 8
_SHAPE_WITHIN = 1000

_NUMBER = r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?"
NO_NUMBER = ["", "na", "n/a", "#n/a", "nan", "null", "none", ".", "-", "–"]
_is_number = re.compile(_NUMBER).fullmatch
_is_ending = re.compile(r"-[^\x00-@\[-`{-\x7f]+").fullmatch
# A spreadsheet set to another separator starts a new cell after a semicolon, tab or line break.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ '\"]*[=+@-])|^(?='*[\t\r\n])")
_GUARD = re.compile(r"(^|[;\t\r\n])'(?=[ '\"]*[=+@-])|^'(?='*[\t\r\n])")


def name_key(name: str) -> str:
    """What is left of a name whatever its capitals, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def tables_in(path: Path | str, max_cells: int) -> Iterator[Iterator[Row]]:
    """Each sheet's non-empty rows, read as they are asked for, cells stripped."""
    return (_tidied(rows, Path(path).name, max_cells) for rows in sheets(Path(path)))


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
            cells = [_GUARD.sub(r"\1", cell) if "'" in cell else cell for cell in cells]
        if text and not text.isspace():
            yield number, list(map(str.strip, cells))


def read_rows(path: Path | str) -> Iterator[Row]:
    """Each non-empty row with its number as a spreadsheet shows it, read as it is asked for.

    Columns that are empty in the first thousand rows are left out.
    """
    for rows in tables_in(path, limits.MAX_CELLS):
        if head := list(islice(rows, _SHAPE_WITHIN)):
            width = max(len(cells) for _, cells in head)
            used = [at for at in range(width) if any(any(cells[at : at + 1]) for _, cells in head)]
            if len(used) == width:
                return chain(head, rows)
            return (
                (number, [cells[at] for at in used if at < len(cells)])
                for number, cells in chain(head, rows)
            )
    return iter(())


def read_table(path: Path | str, required: Sequence[str], *options: str) -> pd.DataFrame:
    """The rows under the header that holds `required`, indexed by row number.

    Column names are lower-cased, and the required ones are found however they are spelled.
    Anything above the header, such as a title, is skipped, and so are columns without a name.
    `options` are those with which the user can ask for other columns.
    """
    spellings = {name_key(name): name for name in required}
    missing = list(required)
    for rows in tables_in(path, limits.MAX_CELLS):
        head = list(islice(rows, HEADER_WITHIN))
        for at, (_, header) in enumerate(head):
            names = [spellings.get(name_key(cell), cell.lower()) for cell in header]
            lacking = [name for name in required if name not in names]
            if not lacking:
                body = (row for row in chain(head[at + 1 :], rows) if row[1] != header)
                return _frame(body, names, required, Path(path).name)
            missing = min(missing, lacking, key=len)
    lacks = f" It lacks: {', '.join(missing)}." if len(missing) < len(required) else ""
    raise SenseError(
        f"{Path(path).name} needs a header row with: {', '.join(required)}.{lacks}", *options
    )


def _frame(
    rows: Iterable[Row], names: list[str], required: Sequence[str], file: str
) -> pd.DataFrame:
    import pandas as pd

    columns: dict[str, int] = {}
    for at, name in enumerate(names):
        if name in columns and name in required:
            raise SenseError(f"{file} has two columns named {name}. Rename or remove one.")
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
    keys = cells.where(cells.str.len() < 2, cells.str.casefold())
    if not keys.nunique() < cells.nunique() or keys.nunique() > _FEW_LEVELS:
        return cells
    merged = cells.groupby(keys).transform("first")
    kept = ", ".join(merged[cells.notna() & (merged != cells)].unique())
    notes.append(f"Values of {cells.name} that differ only in capitals count as one: {kept}.")
    return merged


def read_words(path: Path | str) -> list[str]:
    """A list of words or phrases: the `word` column if there is one, else the first of text."""
    name = Path(path).name
    rows, column = _word_column(read_rows(path))
    words = []
    for number, cells in rows:
        word = cells[column] if column < len(cells) else ""
        if len(word) > limits.MAX_WORD_LENGTH:
            limit = limits.MAX_WORD_LENGTH
            raise SenseError(f"{name}, row {number}: a word may have at most {limit} characters.")
        if word:
            words.append(word)
        if len(words) > limits.MAX_WORDS:
            raise SenseError(f"{name} is over the limit of {limits.MAX_WORDS:,} words.")
    return words


def _word_column(rest: Iterator[Row]) -> tuple[Iterable[Row], int]:
    """The rows that hold words, and the column that they are in."""
    rows = list(islice(rest, _SHAPE_WITHIN))
    for at, (number, cells) in enumerate(rows[:HEADER_WITHIN]):
        keys = [name_key(cell).removesuffix("s") for cell in cells]
        # "word" is a word too, so it is a header only at the top or under titles.
        if "word" in keys and all(is_title(row, number - 1 > at, cells) for _, row in rows[:at]):
            body = chain(rows[at + 1 :], rest)
            return (row for row in body if len(cells) == 1 or row[1] != cells), keys.index("word")
    if len(rows) == 1:
        return [(rows[0][0], [cell]) for cell in rows[0][1] if not _is_number(cell)], 0
    if not rows or len(rows[-1][1]) == 1:
        return chain(rows, rest), 0
    numeric = [bool(_is_number(cell)) for cell in rows[-1][1]]
    first = zip(numeric, rows[0][1], strict=False)
    headed = any(is_number and _is_name(cell) for is_number, cell in first)
    return chain(rows[headed:], rest), numeric.index(False) if False in numeric else 0


def _is_name(cell: str) -> bool:
    """Neither a number nor a missing one, such as NA or a spreadsheet's #DIV/0!."""
    return not (_is_number(cell) or cell.lower() in NO_NUMBER or re.fullmatch("#.+[!?]", cell))


def is_title(cells: list[str], set_apart: bool, header: list[str]) -> bool:
    if len(header) > 1:
        return not any(map(_is_number, header))
    return " " in cells[0] and (set_apart or not cells[0].islower())


def write_rows(out: TextIO, rows: Iterable[Iterable[object]], endings: bool = False) -> None:
    """CSV in which no text can run as a spreadsheet formula. Open `out` with `newline=""`.

    Such text gets a leading apostrophe, which the readers here take off again. With `endings`,
    a hyphen followed by letters alone, such as `-ash`, stays: it can call nothing and name no cell.
    """

    def guarded(text: str) -> str:
        if not _FORMULA.search(text) or (text[0] == "-" and _is_number(text)):
            return text
        return text if endings and _is_ending(text) else _FORMULA.sub(r"\1'", text)

    csv.writer(out).writerows(
        [guarded(cell) if isinstance(cell, str) and not cell.isalnum() else cell for cell in row]
        for row in rows
    )


def csv_text(cells: Iterable[object]) -> str:
    """Cells as `write_rows` writes them, each followed by a comma: part of a line, to reuse."""
    out = io.StringIO()
    write_rows(out, [["start", *cells, ""]])
    return out.getvalue().removeprefix("start,").removesuffix("\r\n")


def write_table(out: TextIO, table: pd.DataFrame, endings: bool = False) -> None:
    """A data frame through `write_rows`, without its index. NaN is an empty cell."""
    cells = table.astype(object).where(table.notna(), None)
    write_rows(out, chain([table.columns], cells.itertuples(index=False, name=None)), endings)


def save_table(path: Path, table: pd.DataFrame) -> None:
    """A CSV file that appears only once it is whole."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as out:
        write_table(out, table)

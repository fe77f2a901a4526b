"""A file as rows of text: CSV, TSV or XLSX, zipped or not."""

from __future__ import annotations

import csv
import io
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading, Row, Unclear, listed

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_RARER_ENCODINGS = ["mac-roman", "cp1250", "cp1251"]
_CHUNK = 2**20
_ZIP = b"PK\x03\x04"
_ONE_COLUMN = "\x1f"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))
_SAVE_AGAIN = "Save it as CSV UTF-8 or as XLSX."


@dataclass
class Sheet:
    """Rows, read as they are asked for, and what is known so far of how they are read."""

    rows: Iterator[Row]
    reading: Reading

    def __iter__(self) -> Iterator[Row]:
        return self.rows

    def __next__(self) -> Row:
        return next(self.rows)


def sheets(path: Path, sheet: str | None = None) -> Iterator[Sheet]:
    """Each visible sheet of a workbook, or the one named. Any other file is one table."""
    file, name = _unzipped(_read(path), path.name), path.name
    with _unpacking(name):
        is_workbook = file.read(len(_ZIP)) == _ZIP
        file.seek(0)
    if is_workbook:
        yield from _workbook(file, name, sheet)
    else:
        reading = Reading(name)
        yield Sheet(_delimited(file, reading), reading)


def read_text(path: Path) -> str:
    """A plain text file, decoded as tables are."""
    return "".join(_lines(io.BytesIO(_read(path)), Reading(path.name)))


def _read(path: Path) -> bytes:
    # A pipe has no size, though macOS reports what has come so far.
    limit, size = limits.MAX_UPLOAD_BYTES, path.stat().st_size if path.is_file() else 0
    with path.open("rb") as file:
        data = b"" if size > limit else file.read(size or limit + 1)
    _check_size(max(size, len(data)), path.name)
    return data


def _check_size(size: int, name: str) -> None:
    if size > limits.MAX_UPLOAD_BYTES:
        raise SenseError(f"{name} is over the limit of {limits.MAX_UPLOAD_BYTES >> 20} MB.")


@contextmanager
def _unpacking(name: str, fault: str = "damaged or has a password") -> Iterator[None]:
    try:
        yield
    except (SenseError, MemoryError):
        raise
    except Exception as error:  # each compression method and parser raises its own
        raise SenseError(f"{name} is {fault} ({error}).") from error


def _unzipped(data: bytes, name: str, nested: bool = False) -> IO[bytes]:
    """The one file in a ZIP, unpacked as it is read. A workbook, a ZIP too, stays as it is."""
    if not data.startswith(_ZIP):
        return io.BytesIO(data)
    with _unpacking(name):
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            limit = limits.MAX_UNPACKED_BYTES >> 20
            raise SenseError(f"{name} unpacks to over the limit of {limit} MB.")
        if "xl/workbook.xml" in archive.namelist():
            return io.BytesIO(data)
        tables = [
            member
            for member in archive.infolist()
            if member.filename.lower().endswith((".csv", ".tsv", ".txt", ".xlsx"))
            and not Path(member.filename).name.startswith(".")
        ]
        if len(tables) != 1 or nested:
            raise SenseError(f"{name} should hold one CSV, TSV or XLSX file. {_SAVE_AGAIN}")
        if archive.open(tables[0]).read(len(_ZIP)) != _ZIP:
            return archive.open(tables[0])
        _check_size(tables[0].file_size, name)
        return _unzipped(archive.read(tables[0]), name, nested=True)


def _workbook(file: IO[bytes], name: str, wanted: str | None) -> Iterator[Sheet]:
    import openpyxl

    def guarded(rows: Iterable[tuple[object, ...]], width: int) -> Iterator[Row]:
        with _unpacking(name, "a damaged workbook"):
            for number, row in enumerate(rows, 1):
                cells = list(map(_cell_text, row))
                while cells and not cells[-1]:
                    cells.pop()
                yield number, cells and cells + [""] * (width - len(cells))

    with _unpacking(name, "a damaged workbook"), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
    titles = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    chosen = [title for title in titles if not wanted or title.casefold() == wanted.casefold()]
    if wanted and not chosen:
        message = f"{name} has no sheet {wanted}. It has: {listed(titles)}."
        raise Unclear(message, Reading(name, other_sheets=titles), "sheet")
    for title in chosen:
        sheet = book[title]
        width = min(sheet.max_column or 0, 100)  # formatting can reach the last column
        sheet.reset_dimensions()  # some programs declare too few rows
        reading = Reading(name, title, [other for other in titles if other != title])
        yield Sheet(guarded(sheet.iter_rows(values_only=True), width), reading)


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else _composed(str(value))


def _composed(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_INVISIBLE))


def _sample(file: IO[bytes], name: str) -> bytes:
    """The start of a file and its first stretches beyond ASCII. Too many rows are refused."""
    sample, rows = b"", 0
    with _unpacking(name):
        while chunk := file.read(_CHUNK):
            rows += chunk.count(b"\n")
            if rows > limits.MAX_ROWS:
                raise SenseError(f"{name} is over the limit of {limits.MAX_ROWS:,} rows.")
            if not sample or (len(sample) < 3 * _CHUNK and not chunk.isascii()):
                sample += chunk
        file.seek(0)
    return sample


def _lines(file: IO[bytes], reading: Reading) -> Iterator[str]:
    import chardet

    name = reading.file
    sample = _sample(file, name)
    # One or two accents are too little to tell code pages apart.
    accents = set(sample.translate(None, bytes(range(128))))
    encodings = _ENCODINGS + _RARER_ENCODINGS * (len(accents) > 2)
    whole = len(sample) % _CHUNK != 0  # or else it may end in the middle of a letter
    found = chardet.detect(sample, include_encodings=encodings, max_bytes=len(sample) + whole or 1)
    not_text = SenseError(f"{name} is not text. Save it as UTF-8 (a table: as CSV or XLSX).")
    if found["encoding"] is None:
        raise not_text
    reading.encoding = found["encoding"]
    text = io.TextIOWrapper(file, found["encoding"])
    try:
        while line := text.readline(limits.MAX_LINE_LENGTH):
            if "\0" in line:
                raise not_text
            if len(line) == limits.MAX_LINE_LENGTH:
                raise SenseError(f"{name} has a line of over {len(line):,} characters.")
            yield _composed(line.removesuffix("\x1a"))
    except UnicodeError:
        raise not_text from None


def _delimited(file: IO[bytes], reading: Reading) -> Iterator[Row]:
    name, lines = reading.file, _lines(file, reading)
    head = list(islice(lines, 200))
    declared = head[0].strip('"\n').lower() if head else ""
    if declared.startswith("sep=") and declared[4:5] in set(",;|\t"):
        delimiter, head = declared[4], head[1:]
        width = _fit(head, delimiter)[1]
    else:
        fits = {delimiter: _fit(head, delimiter) for delimiter in (_ONE_COLUMN, *"\t;,|")}
        delimiter = max(fits, key=lambda delimiter: fits[delimiter][0])
        width = fits[delimiter][1]
    reading.separator = delimiter.replace(_ONE_COLUMN, "")
    reader = csv.reader(chain(head, lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = lines_read = 0
    try:
        for cells in reader:
            spanned, lines_read = reader.line_num - lines_read, reader.line_num
            # Two stray quotation marks make one valid cell of all the rows between them.
            if spanned > 1 and delimiter.join(cells).count(delimiter) == spanned * (width - 1):
                raise csv.Error
            number += 1
            yield number, cells
    except csv.Error:
        raise SenseError(
            f'{name}, row {number + 1}: a quotation mark (") is unmatched or out of place, '
            "or a cell is far too long."
        ) from None


def _fit(lines: list[str], delimiter: str) -> tuple[int, int]:
    """How many rows form a table under this delimiter, and how wide its header is.

    A few phrases with commas in a list of words form no table.
    """
    widths: list[int] = []
    reader, lines_read = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    with suppress(csv.Error):
        for cells in reader:
            # Under another delimiter, each line of a cell with line breaks would be a row.
            spanned, lines_read = reader.line_num - lines_read, reader.line_num
            if any(map(str.strip, cells)):
                widths += [len(cells)] * spanned
    usual = Counter(width for width in reversed(widths) if width > 1).most_common(1)
    if not usual:
        return 0, 1
    table = widths[next(at for at, width in enumerate(widths) if width >= usual[0][0]) :]
    split = sum(width > 1 for width in table)
    # Phrases have two or three parts, so a wider row is a header whatever follows it.
    if table[0] < 4 and (2 * split <= len(table) or split == 1 < len(widths)):
        return 0, 1
    if len(widths) - len(table) > 50:
        return 0, 1
    return sum(1 < width <= table[0] for width in table) + split, table[0]

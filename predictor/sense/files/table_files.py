"""A file as rows of text: CSV, TSV or XLSX, zipped or not."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading, Row, Unclear, names_shown
from predictor.sense.files.text_tables import TABLE, Style, delimited, lines_of

_ZIP = b"PK\x03\x04"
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


def sheets(path: Path, sheet: str | None = None, style: Style = TABLE) -> Iterator[Sheet]:
    """Each visible sheet of a workbook, or the one named. Any other file is one table."""
    file, reading = _unzipped(_read(path), path.name), Reading(path.name)
    if _is_zip(file):
        yield from _workbook(file, path.name, sheet)
        return
    with _unpacking(path.name):  # finding the encoding reads it through, and so meets any damage
        lines = lines_of(file, reading)
    yield Sheet(delimited(lines, reading, style), reading)


def read_text(path: Path) -> str:
    """A plain text file, decoded as tables are."""
    return "".join(lines_of(io.BytesIO(_read(path)), Reading(path.name)))


def _is_zip(file: IO[bytes]) -> bool:
    start = file.read(len(_ZIP))
    file.seek(0)
    return start == _ZIP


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
        if not _is_zip(member := archive.open(tables[0])):
            return member
        _check_size(tables[0].file_size, name)
        return _unzipped(archive.read(tables[0]), name, nested=True)


def _workbook(file: IO[bytes], name: str, wanted: str | None) -> Iterator[Sheet]:
    from predictor.sense.files.workbooks import Workbook

    def guarded(rows: Iterator[Row]) -> Iterator[Row]:
        with _unpacking(name, "a damaged workbook"):
            yield from rows

    with _unpacking(name, "a damaged workbook"):
        book = Workbook(file)
    titles = book.titles
    chosen = [title for title in titles if not wanted or title.casefold() == wanted.casefold()]
    if wanted and not chosen:
        message = f"{name} has no sheet {wanted}. It has: {names_shown(titles)}."
        raise Unclear(message, Reading(name, other_sheets=titles), "sheet")
    for title in chosen:
        reading = Reading(name, title, [other for other in titles if other != title])
        yield Sheet(guarded(book.rows(title)), reading)

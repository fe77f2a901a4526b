"""Bytes as lines of text, and lines as rows of cells."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, TYPE_CHECKING, Final

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading, Row

if TYPE_CHECKING:
    from _csv import Reader

_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "mac-roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
]
"""What Excel and Notepad save. The Baltic code page would claim Portuguese and Italian files."""
_NUMERALS = b"0123456789.,;"
"""Columns of them would drown out the letters that tell code pages apart."""
_HEAD_START = {"Windows-1252": 0.01}
"""One accent fits any code page about as well, and this one is much the commonest."""
_ONE_COLUMN = "\x1f"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))
_COMMENT = re.compile(r"(?:#[^\t,;]*|%+|//+|;;;+) |(?:#+|%+|//+|```\w*)$")


@dataclass(frozen=True)
class Style:
    separators: str = "\t;,|"
    comments: bool = False
    """Whether to pass over lines of comment."""
    quotes: bool = True
    """Whether quotation marks enclose cells."""


TABLE = Style()


class StrayQuote(SenseError):
    pass


def composed(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_INVISIBLE))


def lines_of(file: IO[bytes], reading: Reading) -> Iterator[str]:
    import chardet

    name, letters = reading.file, _letters(file, reading.file)
    if letters.startswith(rb"{\rtf"):
        raise SenseError(f"{name} is rich text (RTF). Save it as plain text.")
    guesses = chardet.detect_all(
        letters, ignore_threshold=True, include_encodings=_ENCODINGS, max_bytes=len(letters) + 1
    )
    best = max(guesses, key=lambda g: g["confidence"] + _HEAD_START.get(str(g["encoding"]), 0))
    not_text = SenseError(f"{name} is not text. Save it as UTF-8 (a table: as CSV or XLSX).")
    if (found := best["encoding"]) is None:
        raise not_text
    reading.encoding = (found if found[0].isupper() else found.upper()).removesuffix("-SIG")
    if not reading.encoding.startswith(("UTF", "ASCII")):
        reading.notes.append(_guessed(letters.decode(found, "ignore")))
    return _lines(io.TextIOWrapper(file, found), name, not_text)


def _guessed(text: str) -> str:
    """An older file does not name its encoding, and a wrong guess shows in these letters."""
    letters = " ".join(islice((each for each in dict.fromkeys(text) if not each.isascii()), 12))
    return f"The encoding was guessed. If {letters} looks wrong, save the file as UTF-8."


def _lines(text: IO[str], name: str, not_text: SenseError) -> Iterator[str]:
    try:
        while line := text.readline(limits.MAX_LINE_LENGTH):
            if "\0" in line:
                raise not_text
            if len(line) == limits.MAX_LINE_LENGTH:
                raise SenseError(f"{name} has a line of over {len(line):,} characters.")
            yield composed(line.removesuffix("\x1a"))
    except UnicodeError:
        raise not_text from None


def _letters(file: IO[bytes], name: str) -> bytes:
    """All that bears on the encoding. A ZIP is not unpacked into memory for its plain ASCII."""
    kept, rows = bytearray(), 0
    while chunk := file.read(2**20):
        if (rows := rows + chunk.count(b"\n")) > limits.MAX_ROWS:
            raise SenseError(f"{name} is over the limit of {limits.MAX_ROWS:,} rows.")
        if not (kept and chunk.isascii()):
            kept += chunk if b"\0" in chunk else chunk.translate(None, _NUMERALS)  # UTF-16 is whole
    file.seek(0)
    return bytes(kept)


def _uncommented(lines: Iterator[str], reading: Reading) -> Iterator[str]:
    for line in lines:
        if line[:1] in "#%/;`" and _COMMENT.match(line):
            reading.leave_out(1, "in titles or comments", harmless=True)
            line = "\n"
        yield line


def delimited(lines: Iterator[str], reading: Reading, style: Style) -> Iterator[Row]:
    def reader_of(lines: Iterable[str], delimiter: str, strict: bool = False) -> Reader:
        quoting: Final = csv.QUOTE_MINIMAL if style.quotes else csv.QUOTE_NONE
        return csv.reader(
            lines, delimiter=delimiter, skipinitialspace=True, strict=strict, quoting=quoting
        )

    if style.comments:
        lines = _uncommented(lines, reading)
    head = list(islice(lines, 200))
    declared = head[0].strip('"\n').lower() if head else ""
    if declared.startswith("sep=") and declared[4:5] in set(",;|\t"):
        delimiter, head = declared[4], head[1:]
        width = _fit(reader_of(head, delimiter))[1]
    else:
        fits = {each: _fit(reader_of(head, each)) for each in _ONE_COLUMN + style.separators}
        delimiter = max(fits, key=lambda delimiter: fits[delimiter][0])
        width = fits[delimiter][1]
    reading.separator = delimiter.replace(_ONE_COLUMN, "")
    reader = reader_of(chain(head, lines), delimiter, strict=True)
    number = lines_read = 0
    try:
        for cells in reader:
            spanned, lines_read = reader.line_num - lines_read, reader.line_num
            # Two stray quotation marks make one valid cell of all the rows between them.
            if spanned > 1 and delimiter.join(cells).count(delimiter) == spanned * (width - 1):
                raise csv.Error
            number += 1
            yield number, [] if len(cells) == 1 and not cells[0].strip(",;") else cells
    except csv.Error:
        raise StrayQuote(
            f'{reading.file}, row {number + 1}: a quotation mark (") is unmatched or out of place, '
            "or a cell is far too long."
        ) from None


def _fit(reader: Reader) -> tuple[int, int]:
    """How many rows form a table under this reader's delimiter, and how wide its header is.

    A few phrases with commas in a list of words form no table.
    """
    widths: list[int] = []
    lines_read = 0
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

"""Finding the words in a list or a table."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading, Row
from predictor.sense.files.tables import HEADER_WITHIN, SHAPE_WITHIN, is_title, name_key, read_rows
from predictor.sense.files.values import NO_NUMBER, is_number


@dataclass(frozen=True)
class WordFile:
    """A path, with answers to what its reader might ask. It can stand for any list of words."""

    path: Path | str
    column: str | None = None
    """Its name, or its number from 1."""
    sheet: str | None = None
    header: bool | None = None
    """Whether the first row names the columns."""

    def __fspath__(self) -> str:
        return os.fspath(self.path)


File = Path | str | WordFile


class Words(list[str]):
    reading: Reading


def read_words(path: File) -> Words:
    """A list of words or phrases: the `word` column if there is one, else the first of text."""
    name = Path(path).name
    sheet = read_rows(path, path.sheet if isinstance(path, WordFile) else None)
    rows, column = _word_column(iter(sheet))
    words = Words()
    for number, cells in rows:
        word = cells[column] if column < len(cells) else ""
        if len(word) > limits.MAX_WORD_LENGTH:
            limit = limits.MAX_WORD_LENGTH
            raise SenseError(f"{name}, row {number}: a word may have at most {limit} characters.")
        if word:
            words.append(word)
        if len(words) > limits.MAX_WORDS:
            raise SenseError(f"{name} is over the limit of {limits.MAX_WORDS:,} words.")
    sheet.reading.unit = "words"
    words.reading = sheet.reading.done(len(words))
    return words


def _word_column(rest: Iterator[Row]) -> tuple[Iterable[Row], int]:
    """The rows that hold words, and the column that they are in."""
    rows = list(islice(rest, SHAPE_WITHIN))
    for at, (number, cells) in enumerate(rows[:HEADER_WITHIN]):
        keys = [name_key(cell).removesuffix("s") for cell in cells]
        # "word" is a word too, so it is a header only at the top or under titles.
        if "word" in keys and all(is_title(row, number - 1 > at, cells) for _, row in rows[:at]):
            body = chain(rows[at + 1 :], rest)
            return (row for row in body if len(cells) == 1 or row[1] != cells), keys.index("word")
    if len(rows) == 1:
        return [(rows[0][0], [cell]) for cell in rows[0][1] if not is_number(cell)], 0
    if not rows or len(rows[-1][1]) == 1:
        return chain(rows, rest), 0
    numeric = [bool(is_number(cell)) for cell in rows[-1][1]]
    first = zip(numeric, rows[0][1], strict=False)
    headed = any(counts and _is_name(cell) for counts, cell in first)
    return chain(rows[headed:], rest), numeric.index(False) if False in numeric else 0


def _is_name(cell: str) -> bool:
    """Neither a number nor a missing one, such as NA or a spreadsheet's #DIV/0!."""
    return not (is_number(cell) or cell.lower() in NO_NUMBER or re.fullmatch("#.+[!?]", cell))

"""Where the words are in a list's first rows. What the rows do not settle is asked."""

import re
from collections.abc import Sequence
from itertools import takewhile, zip_longest
from statistics import median_high

from predictor.sense.files.list_names import (
    KNOWN,
    SURE,
    are_numbers,
    are_words,
    is_name,
    key,
    respells,
)
from predictor.sense.files.reading import Reading, Row, Unclear, asking, names_shown
from predictor.sense.files.tables import HEADER_WITHIN, column_named, name_key, spelled_in
from predictor.sense.files.values import is_number

_UNNAMED = ("x", "V1", "0")
"""What R and pandas call a column that has no name."""
OR_ALL = "If every cell is a word, choose all columns."
Tiers = Sequence[set[str]]
"""The names that the wanted column may have, best first."""


def columns_of(rows: Sequence[Row]) -> list[Sequence[str]]:
    return list(zip_longest(*(cells for _, cells in rows), fillvalue=""))


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def table_start(head: Sequence[Row], column: str | None) -> int:
    """How many rows are titles."""
    wide = median_high(_filled(cells) for _, cells in head) > 1 or _filled(head[-1][1]) > 2
    names = KNOWN | {key(column)} - {""} if column else KNOWN
    start = 0
    while start < min(len(head) - 1, HEADER_WITHIN) and _is_title(head, start, wide):
        start += 1
    # Above a header that leaves no doubt, anything is a title.
    for at, (_, cells) in enumerate(head[:HEADER_WITHIN]):
        if at > start and not (names if wide else SURE).isdisjoint(map(key, cells)):
            above, below = head[start:at], head[at + 1 :]
            if wide and _filled(cells) > 1:
                full = any(_filled(row) >= _filled(cells) for _, row in above)
                if not full or _names_numbers(cells, below):
                    return at
            elif all(_is_sentence(row[0]) for _, row in above):
                return at
            break
    return start


def _is_sentence(cell: str) -> bool:
    return " " in cell and not cell.islower()


def _is_title(head: Sequence[Row], at: int, wide: bool) -> bool:
    (number, cells), following = head[at], head[at + 1 :]
    text, set_apart = " ".join(cells).strip(), following[0][0] > number + 1
    if wide:
        stands_out = set_apart or _is_sentence(text) or key(text) in SURE
        if _filled(cells) == 1 and cells[0]:
            return stands_out or _names_numbers(following[0][1], following[1:])
        # A title's commas part it into cells.
        return set_apart and _is_sentence(cells[0]) and not is_number(cells[-1])
    titles = list(takewhile(lambda row: _is_sentence(" ".join(row[1]).strip()), head[at:]))
    if not titles or not (body := head[at + len(titles) :]):
        return False
    phrases = sum(" " in row[0] for _, row in body)
    set_apart = body[0][0] > titles[-1][0] + 1
    return 10 * phrases < len(body) and (set_apart or len(text.split()) > 3)


def _names_numbers(cells: list[str], below: Sequence[Row]) -> bool:
    columns = zip(cells, columns_of(below), strict=False)
    return any(is_name(cell) and are_numbers(column) for cell, column in columns)


def has_header(rows: Sequence[Row], column: str | None) -> bool | None:
    """Whether the first row names the columns, or None if there is no telling."""
    cells, below = rows[0][1], rows[1:]
    keys, columns = set(map(key, filter(is_name, cells))), columns_of(below)
    if any("-" in cell and respells([cell], cells[:1]) for cell in cells[1:]):
        return False
    if (column and key(column) in keys) or _names_numbers(cells, below):
        return True
    if not cells[0] and columns and are_numbers(columns[0]):  # R's and pandas' row numbers
        return True
    pairs = [(cell, under) for cell, under in zip(cells, columns, strict=False) if any(under)]
    text = [(cell, under) for cell, under in pairs if are_words(under)]
    styled = bool(text) and all(_is_styled(cell, under) for cell, under in text)
    if any(cell and are_numbers(under) for cell, under in pairs):
        return None if keys & SURE else False
    if keys & SURE or (keys & KNOWN and (styled or len(pairs) > 1)):
        return True
    if len(pairs) < 2:
        if styled and re.search("_|:$", cells[0]):
            return True
        # A capital on the first of a few words is more likely a typist's.
        odd = (styled and len(below) > 3 and len(cells[0]) > 2) or (text and cells[0] in _UNNAMED)
        return None if odd or (keys & KNOWN and below) else False
    if any(cell in under for cell, under in pairs) or not text:
        return False
    if any(respells([cell], cells[:1]) for cell in cells[1:] if cell):
        return False
    if any(cell and not are_words([cell]) and not are_words(under) for cell, under in pairs):
        return styled or (None if "_" in "".join(cells) else False)
    return styled or None


def _is_styled(cell: str, under: Sequence[str]) -> bool:
    """Written as a name is, and as the words under it are not."""
    marked = sum(bool(re.search("_|:$", word)) or word[:1].isupper() for word in under)
    return (bool(re.search("_|:$", cell)) or cell[:1].isupper()) and 10 * marked < len(under)


def word_column(body: Sequence[Row], reading: Reading, tiers: Tiers, column: str | None) -> int:
    """The column that was asked for, or is named as words are, or alone holds varied words."""
    names = reading.names
    if column:
        numbered = {str(at + 1): at for at in range(len(names))}
        number = name_key(column).removeprefix("column")
        if number in numbered and not spelled_in(names, column):
            return numbered[number]
        with asking(reading):
            return names.index(column_named(column, names, reading.file))
    columns = columns_of(body)[: len(names)]
    text = [at for at, cells in enumerate(columns) if are_words(cells)]
    for tier in tiers:
        if named := [at for at in text if key(names[at]) in tier]:
            return _the_one(named, reading)
    if named := [at for at, name in enumerate(names) if key(name) in SURE]:
        return named[0]
    if len(names) < 2 or not body:
        return 0
    text = text or [at for at, cells in enumerate(columns) if any(map(is_name, cells))]
    if not text:
        raise Unclear(f"{reading.file} has no column of words.", reading, "column")
    first = columns[text[0]]
    again = [at for at in text if respells(columns[at], first)]
    # Conditions and parts of speech repeat, as words do not.
    varied = 0.8 * _variety(first)
    rivals = [at for at in text if at not in again and _variety(columns[at]) > varied]
    return _the_one([min(again, key=lambda at: len("".join(columns[at]))), *rivals], reading)


def _variety(cells: Sequence[str]) -> int:
    return len({*cells} - {""})


def _the_one(places: list[int], reading: Reading) -> int:
    if len({reading.names[at] for at in places}) == 1:
        return places[0]
    offered = names_shown([reading.names[at] for at in places])
    every = "" if reading.header_row else f" {OR_ALL}"
    message = f"Which column of {reading.file} holds the words: {offered}?{every}"
    raise Unclear(message, reading, "column")

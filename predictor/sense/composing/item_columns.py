"""Where the header of a file of items is, and which of its columns is which."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.files.list_layout import has_header
from predictor.sense.files.list_names import ITEM, MADE_UP, SURE, WORD, are_words, key
from predictor.sense.files.reading import Reading, Row
from predictor.sense.files.roles import TableFile
from predictor.sense.files.tables import HEADER_WITHIN, name_key, named_twice
from predictor.sense.files.values import is_number
from predictor.sense.files.word_lists import is_a_run
from predictor.sense.media.kinds import kind_of
from predictor.sense.questions.design import MEDIA

_HEADS = {"item", "word", *MEDIA}
_OTHER_HEADS = MADE_UP | WORD | ITEM


def header_of(
    rest: Iterator[Row], file: TableFile, reading: Reading
) -> tuple[list[str], Iterator[Row]]:
    """The columns' names, and the rows under them."""
    rows = list(islice(rest, HEADER_WITHIN))
    widths = [len(cells) for _, cells in rows if any(cells[1:])]
    at = None
    if file.header is not False:
        at = _header_row(rows, file)
        if at is None and not file.header and not file.columns and _are_a_run(rows):
            return _one_by_one(chain(rows, rest), rows[0][0])
        if at is None and (file.header or (widths and len(rows) > 1)):
            at = next((at for at, (_, cells) in enumerate(rows) if any(cells[1:])), 0)
    if rows and at is not None:
        reading.show(rows[at:], header=True)
        header = rows[at][1]
        return ["item"] if file.header and not widths else header, chain(rows[at + 1 :], rest)
    if len(rows) == 1:
        return _one_by_one(rows, rows[0][0])
    reading.show(rows)
    reading.names = [f"column {at + 1}" for at in range(max(widths, default=0))] or ["item"]
    return reading.names, chain(rows, rest)


def _are_a_run(rows: list[Row]) -> bool:
    return len(rows) > 1 and is_a_run(rows, has_header(rows, None))


def _one_by_one(rows: Iterable[Row], first: int) -> tuple[list[str], Iterator[Row]]:
    return ["item"], enumerate(([cell] for _, cells in rows for cell in cells), first)


def _header_row(rows: list[Row], file: TableFile) -> int | None:
    """A list may hold "sound" or "word", so there a header is at the top or under a title."""
    named = {name_key(name) for name in file.columns.values() if name}
    for at, (number, cells) in enumerate(rows):
        if named and named <= {*map(name_key, cells)}:
            return at
        titled = all(_is_title(row, number - 1 > at, cells) for _, row in rows[:at])
        # Below a row of several cells, "nonword" is more likely a value than a heading.
        first = titled and not any(any(row[1:]) for _, row in rows[:at])
        others = _OTHER_HEADS if len(cells) > 1 < len(rows) else SURE | MADE_UP
        heads = {*map(key, cells)} & (_HEADS | others if first else _HEADS)
        files = (kind_of(row[0]) for _, row in rows)
        # Sound, sight, smell: over words and not files, it is an item too.
        if heads and (len(cells) > 1 or (titled and (heads - {*MEDIA} or any(files)))):
            return at
    return None


def _is_title(cells: list[str], set_apart: bool, header: list[str]) -> bool:
    if len(header) > 1:
        return not any(map(is_number, header))
    return " " in cells[0] and (set_apart or not cells[0].islower())


def roles_in(table: pd.DataFrame, file: TableFile) -> dict[str, str]:
    """By column."""
    roles = file.found_in(list(table), ["item", *MEDIA])
    free = [name for name in table if name not in roles]
    keys = [key(name) for name in free]
    for head in keys:
        if head in _HEADS and keys.count(head) > 1:
            raise named_twice(file.name, head)
    roles |= {
        name: key(name) for name in free if key(name) in MEDIA and file.leaves_open(key(name))
    }
    if file.leaves_open("item") and (item := _item_column(table[free], file.name)):
        roles[item] = "item"
    if not roles:
        raise SenseError(
            f"{file.name} has nothing in a column named item, word, sound or picture. Say which "
            "column has the items, or name it item. In a plain list, put each item on its own "
            "line, in quotation marks if it has a comma.",
            "column",
        )
    return roles


def _item_column(table: pd.DataFrame, file: str) -> str | None:
    keyed = {key(name): name for name in reversed(table.columns)}
    others = [name for name in table if key(name) in _OTHER_HEADS - {"item"}]
    spelled = [name for name in others if are_words(table[name].tolist()[:1000])]
    made_up = [name for name in spelled if key(name) in MADE_UP]
    words = keyed.get("word") or next(iter(made_up or spelled or others), None)
    if (item := keyed.get("item")) and not (words and are_numbers(table[item], table[words])):
        return item
    # Beside made-up words, real ones may be their seeds. A label such as `nonword` repeats.
    rivals = [name for name in spelled if name != words and 2 * table[name].nunique() > len(table)]
    if words and rivals and (made_up or key(words) != "word"):
        raise SenseError(f"In {file}, are the items under {words} or {rivals[0]}?", "column")
    return words


def are_numbers(items: pd.Series, words: pd.Series) -> bool:
    """Whether a column `item` only numbers the words beside it, as in 12 or `item_12`."""
    items, words = items[items != ""], words[items != ""]
    return bool(items.str.contains(r"\d").all() and words.nunique() >= items.nunique())

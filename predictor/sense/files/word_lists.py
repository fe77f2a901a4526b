"""The words in a list or a table, for every reader of words."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from predictor.sense.files.list_layout import (
    OR_ALL,
    Tiers,
    columns_of,
    has_header,
    table_start,
    word_column,
)
from predictor.sense.files.list_lines import splitter
from predictor.sense.files.list_names import (
    ITEM,
    KNOWN,
    LEMMA,
    MADE_UP,
    NONCE,
    WORD,
    are_numbers,
    is_name,
    key,
    respells,
)
from predictor.sense.files.listing import Listing
from predictor.sense.files.reading import Column, Reading, Row, Unclear, names_shown
from predictor.sense.files.roles import File, TableFile, table_file
from predictor.sense.files.table_files import Sheet
from predictor.sense.files.tables import HEADER_WITHIN, SHAPE_WITHIN, filled_sheets, fitted
from predictor.sense.files.text_tables import TABLE, Style

ALL = "all"
"""As a column: every cell is a word."""
ANY_WORDS = [WORD | MADE_UP, NONCE, ITEM, LEMMA]


class Words(list[str]):
    reading: Reading

    def __init__(self, words: Sequence[str], reading: Reading) -> None:
        super().__init__(words)
        self.reading = reading


def read_words(path: File) -> Words:
    """The words or phrases of a list, as they are written and with their repeats."""
    listing = open_list(path, ANY_WORDS)
    (words,) = listing.read()
    return Words(words, listing.reading.done(len(words)))


def open_list(path: File, tiers: Tiers, quotes: bool = True) -> Listing:
    file = table_file(path)
    wanted = [name for name, _ in file.named(["word"])]
    first = next(iter(wanted), None)
    head, rest, reading = _table(file, first, Style("\t;,|\\", comments=True, quotes=quotes))
    if not head:
        return Listing(reading, [], iter(()), 0)
    headed = has_header(head, first) if file.header is None else file.header
    is_run = first == ALL or (not first and is_a_run(head, headed))
    headed = bool(file.header) if is_run else headed
    _name_columns(head, bool(headed), reading)
    if headed is None:
        shown = names_shown(list(filter(None, head[0][1])))
        message = f"Is row {head[0][0]} of {reading.file} a header? It holds: {shown}."
        if len(reading.names) > 1:
            raise Unclear(f"{message} {OR_ALL}", reading, "header", "column")
        raise Unclear(message, reading, "header")
    body, names = head[headed:], reading.names
    if is_run:
        places = [at for at, cells in enumerate(columns_of(body)) if not are_numbers(cells)]
    else:
        places = [word_column(body, reading, tiers, name) for name in wanted or [""]]
    # A long list may be set in several blocks side by side, each under the same name.
    chosen = {names[at] for at in places if at < len(names)}
    places = [at for at, name in enumerate(names) if name in chosen] or [0]
    rows: Iterator[Row] = chain(body, rest)
    if headed and len(header := head[0][1]) > 1:
        rows = (row for row in rows if row[1] != header)
        if places[0]:  # a stray separator moves only the cells after it
            rows = ((n, fitted(n, cells, len(names), reading.file)) for n, cells in rows)
    if len(places) > 1:
        rows = (
            (n, cells[at - places[0] : at - places[0] + places[1]])
            for n, cells in rows
            for at in places
            if any(cells[at : at + 1])
        )
    reading.columns = [Column(name, "word") for name in dict.fromkeys(names[at] for at in places)]
    return Listing(reading, body, rows, places[0])


def _table(
    file: TableFile, column: str | None, style: Style
) -> tuple[list[Row], Iterator[Row], Reading]:
    """The first rows below any titles, and the rest."""
    head, sheet = word_sheet(file, column, style)
    reading, rest = sheet.reading, sheet.rows
    reading.unit = "words"
    if head and (split := splitter(head, reading)):
        head = [(number, cells) for number, row in head if any(cells := split(row))]
        rest = ((number, split(row)) for number, row in rest)
    start = table_start(head, column) if head else 0
    reading.leave_out(start, "in titles or comments", harmless=True)
    return head[start:], rest, reading


def word_sheet(
    file: TableFile, column: str | None, style: Style = TABLE, known: set[str] = KNOWN
) -> tuple[list[Row], Sheet]:
    """The only sheet with rows, or the only one with a column that is named as words are.

    Its first rows come apart from the rest.
    """
    sheets = filled_sheets(file, file.sheet, style)
    filled = [(list(islice(sheet, SHAPE_WITHIN)), sheet) for sheet in sheets]
    names = {key(column)} if column else known
    named = [
        (head, sheet)
        for head, sheet in filled
        if not names.isdisjoint(map(key, head[table_start(head[:HEADER_WITHIN], column)][1]))
    ]
    if len(found := named or filled) > 1:
        reading = found[0][1].reading
        offered = names_shown([sheet.reading.sheet for _, sheet in found])
        message = f"Which sheet of {reading.file} holds the words: {offered}?"
        raise Unclear(message, reading, "sheet")
    return found[0] if found else ([], Sheet(iter(()), Reading(file.name)))


def is_a_run(rows: list[Row], headed: bool | None) -> bool:
    """Words that follow one another across the line, and form no table."""
    cells = [cell for _, row in rows for cell in row if cell]
    if headed or len(cells) == len(rows):
        return False
    if len(rows) == 1:
        return True
    columns = columns_of(rows)
    if not all(map(is_name, cells)) or any(respells(each, columns[0]) for each in columns[1:]):
        return False
    return headed is None and len(columns) > len(rows) and len(set(cells)) == len(cells)


def _name_columns(rows: list[Row], headed: bool, reading: Reading) -> None:
    reading.show(rows, headed)
    widths = {len(cells) for _, cells in rows[headed:]}
    names = reading.names
    # R leaves its row numbers without a name.
    if headed and widths == {len(names) + 1} and all(row[0].isdigit() for _, row in rows[1:]):
        names.insert(0, "")
        reading.first_rows[0][1].insert(0, "")
    if not headed:
        names += [""] * max(widths)
    reading.names = [name or f"column {at}" for at, name in enumerate(names, 1)]

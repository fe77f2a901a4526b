"""Finding the table of norms in a file: its sheet, its header and its column of words."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from predictor.sense.files.reading import Reading, Row, Unclear, names_shown
from predictor.sense.files.table_files import Sheet
from predictor.sense.files.tables import HEADER_WITHIN, framed, name_key, tables_in
from predictor.sense.files.values import NO_NUMBER, is_number
from predictor.sense.limits import MAX_CELLS
from predictor.sense.norms.names import MEANS, STATISTICS, parts

_WORD = {"word", "words"}
_LIKE_WORD = {
    *(*_WORD, "woord", "wort", "mot", "mots", "palabra", "parola", "palavra"),
    *("item", "term", "lemma", "stimulus", "concept", "nonword", "pseudoword"),
}
_SAMPLE = 300


class _Table(NamedTuple):
    reading: Reading
    rows: Iterator[Row]
    named: bool
    """Whether its header has the column of words that was expected."""


def find_table(
    path: Path, sheet: str | None, word_column: str | None, wanted: Sequence[str]
) -> tuple[pd.DataFrame, Reading]:
    """The cells under the header, indexed by row number. A codebook has no numbers to offer."""
    keys = {name_key(word_column)} if word_column else _WORD
    sheets = list(tables_in(path, MAX_CELLS, sheet))
    tables = [table for each in sheets if (table := _table(each, keys))]
    if not tables:
        raise Unclear(
            f"{path.name} needs a header row that names its words and each column of ratings, "
            "with the ratings in the rows below.",
            sheets[0].reading if sheets else Reading(path.name),
            *["sheet"] * (len(sheets) > 1),
        )

    def fit(table: _Table) -> tuple[bool, bool]:
        has = set(map(name_key, table.reading.names)).issuperset(map(name_key, wanted))
        return has, table.named

    best = max(map(fit, tables))
    (reading, rows, _), *rivals = (each for each in tables if fit(each) == best)
    if rivals:
        titles = names_shown([reading.sheet, *(rival.reading.sheet for rival in rivals)])
        raise Unclear(
            f"Several sheets of {path.name} could hold the norms: {titles}. Say which.",
            reading,
            "sheet",
        )
    return framed(rows, reading.names, (), path.name), reading


def _table(sheet: Sheet, keys: set[str]) -> _Table | None:
    """The header is the row of names above the first numbers. Titles come before it."""
    head = list(islice(sheet, HEADER_WITHIN + _SAMPLE))
    counted = [any(map(is_number, cells)) for _, cells in head]
    starts = range(min(HEADER_WITHIN, len(head)))
    named = [at for at in starts if keys & set(map(name_key, head[at][1]))]
    unnamed = [at for at in starts[:-1] if counted[at + 1] and not counted[at]]
    for at in (*named, *unnamed):
        if at + 1 < len(head) and _is_header(head[at + 1][1], head[at][1], keys):
            continue  # a title that happens to name the words
        first = at - (at > 0 and _is_under(head[at - 1][1], head[at][1]))
        last = first + (first + 1 < len(head) and _is_under(head[first][1], head[first + 1][1]))
        header = [cells for _, cells in head[first : last + 1]]
        names, below = _joined(*header), head[last + 1 :]
        if not any(
            is_number(cell) and name and not is_number(name)
            for _, cells in below
            for name, cell in zip(names, cells, strict=False)
        ):
            continue
        sheet.reading.show(head[first:], header=True)
        sheet.reading.names = _distinct(names, below)
        rows = (row for row in chain(below, sheet) if row[1] not in header)
        return _Table(sheet.reading, rows, at in named)
    return None


def _is_header(cells: list[str], above: list[str], keys: set[str]) -> bool:
    names_words = bool(keys & set(map(name_key, cells)))
    return names_words and not any(map(is_number, cells)) and not _is_under(above, cells)


def _is_under(upper: list[str], lower: list[str]) -> bool:
    """Whether two rows make one header, as when `M`, `SD` and `N` stand under each name."""
    if any(map(is_number, chain(upper, lower))):
        return False
    if upper[0] and lower[0] and name_key(upper[0]) not in _LIKE_WORD:
        return False  # a title with a comma in it
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    if not any(above and below.lower() not in NO_NUMBER for above, below in pairs[1:]):
        return False
    bare = any(above and name_key(below) in MEANS | STATISTICS for above, below in pairs[1:])
    names = list(filter(None, lower))
    grouped = len(set(names)) < len(names) and sum(map(bool, upper)) > 1
    return bare or grouped or (bool(upper[0]) and not lower[0] and name_key(upper[0]) in _LIKE_WORD)


def _joined(upper: list[str], lower: Sequence[str] = ()) -> list[str]:
    """
    >>> _joined(["Words", "VAL", "", "Length"], ["", "M", "SD"])
    ['Words', 'VAL', 'VAL SD', 'Length']
    """
    if not lower:
        return upper
    tops, bottoms = zip(*zip_longest(upper, lower, fillvalue=""), strict=True)
    spanning: Iterator[str] = accumulate(tops, lambda before, top: top or before)
    names = []
    for top, over, bottom in zip(tops, spanning, bottoms, strict=True):
        if over and name_key(bottom) in MEANS:
            names.append(over)
        elif name_key(bottom) in _LIKE_WORD or not bottom:
            names.append(bottom or top)
        else:
            names.append(f"{over} {bottom}".strip())
    return names


def _distinct(names: list[str], below: list[Row]) -> list[str]:
    """R and pandas write words as row names, in a first column that has no name."""
    if not names[0] and not any(is_number(cells[0]) for _, cells in below):
        names = ["Column 1", *names[1:]]
    seen: dict[str, int] = {}
    return [
        name if not name or seen.setdefault(name.lower(), at) == at else f"{name} ({at + 1})"
        for at, name in enumerate(names)
    ]


def words_column(cells: pd.DataFrame, reading: Reading) -> str:
    """The one called `word`, or else the only one that can hold them."""
    sample = cells.head(_SAMPLE)
    texts = [
        name
        for name, column in sample.items()
        if column[column != ""].str.contains(r"[^\W\d]").mean() > 0.5
    ]
    for found in (
        [name for name in texts if name_key(name.rsplit(" (", 1)[0]) in _WORD],
        [name for name in texts if _LIKE_WORD.intersection(parts(name))],
        [name for name in texts if 2 * sample[name].nunique() > len(sample)],
    ):
        if len(found) == 1:
            return found[0]
        if found:
            break
    options = f" It could be {' or '.join(found[:5])}." if found else ""
    raise Unclear(
        f"Cannot tell which column of {reading.file} has the words that were rated.{options}",
        reading,
        "word_column",
    )

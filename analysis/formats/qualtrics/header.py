"""The one to three header rows of a Qualtrics export, in any of its generations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading, Row
from predictor.sense.files.roles import TableFile
from predictor.sense.files.tables import HEADER_WITHIN, fitted, name_key, tables_in

# A column's name without capitals or punctuation, and the ImportIds that it has had.
_METADATA = {
    "startdate": ["startDate"],
    "enddate": ["endDate"],
    "status": ["status"],
    "progress": ["progress"],
    "durationinseconds": ["duration"],
    "finished": ["finished"],
    "responseid": ["_recordId", "responseId"],
    "distributionchannel": ["distributionChannel"],
}
_BY_IMPORT_ID = {import_id: name for name, ids in _METADATA.items() for import_id in ids}
_PAGE = re.compile(r"Page\d+(?:[_ ]|Question$|Items$)", re.IGNORECASE)
_LEGACY_NAME = re.compile(r"V\d+", re.IGNORECASE)
# The legacy third row is single-quoted, so it is not JSON.
_PAIR = re.compile(r"""["'](ImportId|choiceId|timeZone)["']\s*:\s*["']?([^"',}]*)""")
_VALUE = re.compile(r"[\d.,:/| -]+|R_\w{15}|true|false", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Column:
    at: int
    name: str
    label: str
    import_id: str
    choice_id: str
    time_zone: str

    @property
    def qid(self) -> str:
        return "".join(re.findall(r"^(?:\d+_)*QID\d+", self.import_id))

    @property
    def key(self) -> str:
        """What the column holds, if it is metadata. Embedded data may share a name with that."""
        if self.import_id in _BY_IMPORT_ID:
            return _BY_IMPORT_ID[self.import_id]
        key = name_key(self.label if _LEGACY_NAME.fullmatch(self.name) else self.name)
        return "" if self.import_id and key in _METADATA else key


def open_export(
    path: TableFile, tags: set[str], words: set[str]
) -> tuple[list[Column], Iterator[Row], Reading]:
    """The columns, and the rows of responses at the header's width.

    The questions' `tags` and the `words` that answer them, in lower case, tell rows apart.
    """

    def likeness(cells: list[str]) -> tuple[int, int]:
        known = sum(
            name_key(cell) in _METADATA
            or bool(_LEGACY_NAME.fullmatch(cell) or _PAGE.match(cell))
            or not tags.isdisjoint([cell.casefold(), cell.casefold().rpartition("_")[0]])
            for cell in {*cells} - {""}
        )
        return known, sum(map(bool, cells))

    tables = tables_in(path, limits.MAX_RESPONSE_CELLS, path.sheet)
    sheets = [(list(islice(rows, HEADER_WITHIN)), rows) for rows in tables]
    found = [
        (likeness(cells), sheet, at)
        for sheet, (head, _) in enumerate(sheets)
        for at, (_, cells) in enumerate(_above_ids(head))
    ]
    if not found:
        raise SenseError(f"{path.name} is empty.")
    _, sheet, at = max(found, key=lambda candidate: candidate[0])
    head, rest = sheets[sheet]
    rest.reading.show(head[at:], header=True)
    names = head[at][1]
    rows = (
        (number, fitted(number, cells, len(names), path.name))
        for number, cells in chain(head[at + 1 :], rest)
    )
    labels = ids = [""] * len(names)
    below = list(islice(rows, 2))
    with_ids = [any("ImportId" in cell for cell in cells) for _, cells in below]
    if below and not with_ids[0] and (any(with_ids) or _are_labels(below[0][1], names, words)):
        labels = below.pop(0)[1]
    if any(with_ids):
        ids = below.pop(0)[1]
    columns = []
    for at, (name, label, cell) in enumerate(zip(names, labels, ids, strict=True)):
        pairs = dict(_PAIR.findall(cell))
        extras = [pairs.get(key, "") for key in ("ImportId", "choiceId", "timeZone")]
        if name:
            columns.append(Column(at, name, label, *extras))
    # Downloads pasted one under another repeat their headers.
    body = (row for row in chain(below, rows) if row[1] not in (names, labels, ids))
    return columns, body, rest.reading


def _above_ids(head: list[Row]) -> list[Row]:
    """Answers can look like the questions' names, but never stand above the ImportIds."""
    ids = (at for at, (_, cells) in enumerate(head) if "ImportId" in "".join(cells))
    return head[: next(ids, 0) or None]


def _are_labels(cells: list[str], names: list[str], words: set[str]) -> bool:
    """Whether a second row describes the columns, and is not the first response."""
    mostly_filled = 2 * sum(map(bool, cells)) > sum(map(bool, names))
    return mostly_filled and not any(
        _VALUE.fullmatch(cell)
        or cell.casefold() in words
        or words.issuperset(map(str.strip, cell.casefold().split(",")))
        for cell, name in zip(cells, names, strict=True)
        if name_key(cell) not in _METADATA and cell != name
    )

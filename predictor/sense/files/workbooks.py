"""An XLSX workbook's sheets as rows of text, as a spreadsheet shows them."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import IO

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries

from predictor.sense.files.reading import Row
from predictor.sense.files.text_tables import composed

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']""")
_CHUNK, _OVERLAP = 1 << 20, 100

Merges = dict[int, dict[int, int]]
"""For the row where merged cells start: each one's place in the row, and its last row."""


class Workbook:
    def __init__(self, file: IO[bytes]) -> None:
        with warnings.catch_warnings(action="ignore"):
            self._reader = ExcelReader(file, read_only=True, data_only=True)
            self._reader.read()
            self._parts = {each.name: to.target for each, to in self._reader.parser.find_sheets()}
        sheets = self._reader.wb.worksheets
        self.titles: list[str] = [each.title for each in sheets if each.sheet_state == "visible"]

    def rows(self, title: str) -> Iterator[Row]:
        sheet = self._reader.wb[title]
        width = min(sheet.max_column or 0, 100)  # formatting can reach the last column
        sheet.reset_dimensions()  # some programs declare too few rows
        with self._reader.archive.open(self._parts[title]) as xml:
            merges = _merges(xml)
        rows = enumerate((_cells(row, width) for row in sheet.iter_rows(values_only=True)), 1)
        yield from _filled_down(rows, merges) if merges else rows


def _cells(values: tuple[object, ...], width: int) -> list[str]:
    cells = list(map(_cell_text, values))
    while cells and not cells[-1]:
        cells.pop()
    return cells and cells + [""] * (width - len(cells))


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else composed(str(value))


def _merges(xml: IO[bytes]) -> Merges:
    """They are listed after the rows, and openpyxl gives them only with every cell in memory."""
    merges: Merges = defaultdict(dict)
    headings, text = set(), b""
    while chunk := xml.read(_CHUNK):
        text = text[-_OVERLAP:] + chunk
        for cells in _MERGED.findall(text):
            left, top, right, bottom = range_boundaries(cells.decode())
            merges[top][left - 1] = bottom
            if right > left:
                headings.add(top)
    return {top: ends for top, ends in merges.items() if top not in headings}


def _filled_down(rows: Iterator[Row], merges: Merges) -> Iterator[Row]:
    """A merged cell stands for each of its rows, unless it is part of a tall header."""
    spanning: dict[int, tuple[str, int]] = {}
    first = True
    for number, cells in rows:
        if cells:
            spanning = {at: span for at, span in spanning.items() if span[1] >= number}
            for at, (text, _) in spanning.items():
                cells += [""] * (at + 1 - len(cells))
                cells[at] = text
            for at, last in merges.get(number, {}).items():
                if not first and at < len(cells):
                    spanning[at] = cells[at], last
            first = False
        yield number, cells

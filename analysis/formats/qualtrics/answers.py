"""One question's cells as picks, display order and time, whatever their layout."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

from analysis.formats.qualtrics.cells import CellError, is_empty, number, truth
from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.layout import Numbered
from analysis.formats.qualtrics.matching import Field, named_word, plain


class QuestionReader:
    """Cells repeat, so each distinct one is worked out once."""

    def __init__(
        self, item: Numbered, found: Field, choices: dict[str, dict[str, str]] | None
    ) -> None:
        self.item, self.field = item, found
        self.column = next(iter(found.answers.values()))
        self.assumed_numbering = False
        self.unread_times = 0
        self._index = {plain(word): at for at, word in enumerate(item.asked.words)}
        self._in_design_order = {str(at + 1): word for word, at in self._index.items()}
        labelled = {
            code: word
            for code, column in (found.orders | found.answers).items()
            if code and (word := named_word(column, set(self._index)))
        }
        self._recodes = choices["recodes"] if choices else labelled
        by_id = {
            _choice_id(column): labelled[code]
            for code, column in (found.orders | found.answers).items()
            if code in labelled and _choice_id(column)
        }
        self._ids = choices["ids"] if choices else by_id or labelled
        self.picks = self._reader(found.answers, self._joined_picks, self._split_picks)
        self.fits = cache(self._fits)
        self.order = self._reader(found.orders, self._joined_order, self._split_order)

    def _fits(self, picks: int) -> bool:
        asked = self.item.asked
        return asked.task.fits(asked, asked.task.unpack(picks, self._index.values()))

    def milliseconds(self, cells: list[str]) -> int | None:
        timer = self.field.timer
        try:
            seconds = number(cells[timer.at], timer) if timer else None
        except CellError:  # a German spreadsheet saves 2.5 as the second of May
            self.unread_times += 1
            return None
        return None if seconds is None else min(round(seconds * 1000), 2**31 - 1)

    def _reader(
        self, columns: dict[str, Column], joined: Callable[..., Any], split: Callable[..., Any]
    ) -> Callable[[list[str]], Any]:
        if not columns:
            return lambda cells: ""
        ordered = [columns[""]] if "" in columns else self._by_option(columns)
        take = itemgetter(*(column.at for column in ordered))
        read = joined if "" in columns else split
        remembered = lru_cache(maxsize=6000)(lambda taken: read(taken, ordered))
        return lambda cells: remembered(take(cells))

    def _by_option(self, columns: dict[str, Column]) -> list[Column]:
        """Split columns in the order of the design's words."""
        placed = {}
        labelled = len({c.label for c in columns.values() if c.label != c.name}) > 1
        for code, column in columns.items():
            word = named_word(column, set(self._index))
            if not word and labelled:
                raise CellError(column, f"its label ends in no word of {self._question}.")
            placed[self._index[word] if word else self._option(code, self._recodes, column)] = (
                column
            )
        if not len(placed) == len(columns) == len(self._index):
            first = next(iter(columns.values()))
            raise CellError(first, f"there must be one column for each word of {self._question}.")
        return [placed[at] for at in range(len(placed))]

    @property
    def _question(self) -> str:
        return f"question {self.item.tag} ({', '.join(self.item.asked.words)})"

    def _option(self, piece: str, codes: dict[str, str], column: Column) -> int:
        word = plain(piece)
        if word.isdigit():
            self.assumed_numbering |= not codes
            word = (codes or self._in_design_order).get(word, word)
        if word not in self._index:
            hint = " If choices are numbered otherwise, give the QSF." if word.isdigit() else ""
            raise CellError(column, f"{piece[:50]!r} is not a choice of {self._question}.{hint}")
        return self._index[word]

    def _joined_picks(self, cell: str, columns: list[Column]) -> int:
        if not self._holds_choices(cell):
            return 0
        # A spreadsheet with a decimal comma turns two picks, 1,2, into the number 1.2.
        pieces = re.split("[,.]" if re.fullmatch(r"[\d.]+", cell) else ",", cell)
        options = [self._option(piece, self._recodes, columns[0]) for piece in pieces]
        if len(set(options)) < len(options):
            raise CellError(columns[0], f"{cell[:100]!r} names a word twice.")
        return self.item.asked.task.pack(at in options for at in self._index.values())

    def _holds_choices(self, cell: str) -> bool:
        return plain(cell) in self._index or not (is_empty(cell) or cell == "0")

    def _split_picks(self, cells: tuple[str, ...], columns: list[Column]) -> int:
        return self.item.asked.task.pack(
            bool(cell) and (plain(cell) == word or _ticked(cell, column))
            for word, cell, column in zip(self._index, cells, columns, strict=True)
        )

    def _joined_order(self, cell: str, columns: list[Column]) -> str:
        if not self._holds_choices(cell):
            return ""
        pieces = [piece.strip() for piece in cell.split("|")]
        codes = self._ids if set(pieces) <= set(self._ids) else self._recodes
        options = [self._option(piece, codes, columns[0]) for piece in pieces]
        if sorted(options) != list(range(len(self._index))):
            raise CellError(columns[0], "the display order must list each word once.")
        return ",".join(map(str, options))

    def _split_order(self, cells: tuple[str, ...], columns: list[Column]) -> str:
        order = _shown_order(cells)
        if order is None:
            raise CellError(columns[0], "the display order must give each word its own position.")
        return order


def _choice_id(column: Column) -> str:
    return column.choice_id or "".join(re.findall(r"^QID\d+-(\d+)$", column.import_id))


def _ticked(cell: str, column: Column) -> bool:
    if is_empty(cell):
        return False
    return bool(number(cell, column)) if cell[0].isdigit() else truth(cell, column)


@cache
def _position(cell: str) -> int:
    return int(found[1]) if (found := re.fullmatch(r"(\d\d?)(?:[.,]0+)?", cell)) else 0


@lru_cache(maxsize=50_000)
def _shown_order(cells: tuple[str, ...]) -> str | None:
    """Split cells say where each word was, and a trial says which word was where."""
    if all(map(is_empty, cells)):
        return ""
    options = {_position(cell): str(option) for option, cell in enumerate(cells)}
    places = range(1, len(cells) + 1)
    return ",".join(options[place] for place in places) if set(options) == set(places) else None

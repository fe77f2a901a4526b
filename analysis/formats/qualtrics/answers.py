"""One question's cells as an answer: marks, display order and time, whatever their layout."""

import re
from functools import cache, lru_cache

from analysis.formats.qualtrics.cells import CellError, is_empty, taker
from analysis.formats.qualtrics.choices import Choices, Codes
from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.layout import Numbered
from analysis.formats.qualtrics.matching import Field
from analysis.formats.qualtrics.names import folded, plain
from analysis.formats.qualtrics.qsf_reading import Coding
from analysis.formats.qualtrics.question_types import type_of


class Place:
    """Where in a row an answer stands. Split columns are in the order of the design's words."""

    def __init__(self, answers: list[Column], orders: list[Column], timer: Column | None) -> None:
        self.answers, self.orders, self.timer = answers, orders, timer
        self.answer_cells = taker([column.at for column in answers])
        self.order_cells = taker([column.at for column in orders])


class QuestionReader:
    """Cells repeat, so each distinct one is worked out once."""

    def __init__(self, choices: Choices) -> None:
        self.choices, self.asked = choices, choices.item.asked
        self.type = type_of(self.asked)
        self._picks: dict[tuple[str, ...], int | str | None] = {}
        self._orders: dict[str, str] = {}

    def picks(self, row: list[str], place: Place) -> int | str | None:
        """The answer as it is stored, or why it is not whole, or None if there is none."""
        cells = place.answer_cells(row)
        if cells not in self._picks:
            marks, task = self.type.marks(cells, place.answers, self.choices), self.asked.task
            if marks and task.fits(self.asked, marks):
                self._picks[cells] = task.pack(marks)
            else:
                self._picks[cells] = self.type.misfit(marks) if marks else None
        return self._picks[cells]

    def order(self, row: list[str], place: Place) -> str:
        cells = place.order_cells(row)
        if len(cells) == 1:
            if cells[0] not in self._orders:
                self._orders[cells[0]] = self._joined_order(cells[0], place.orders[0])
            return self._orders[cells[0]]
        if (order := _shown_order(cells)) is None:
            raise CellError(
                place.orders[0], "the display order must give each word its own position."
            )
        return order

    def _joined_order(self, cell: str, column: Column) -> str:
        choices, count = self.choices, len(self.asked.words)
        if not choices.are_in(cell):
            return ""
        by_id = all(piece.strip() in choices.ids for piece in cell.split("|"))
        options = choices.listed(
            cell, "|", choices.ids if by_id else choices.recodes, column, count
        )
        if sorted(options) != list(range(count)):
            raise CellError(column, "the display order must list each word once.")
        return ",".join(map(str, options))


def reader_for(
    item: Numbered, found: Field, coding: Coding | None, as_text: bool | None, own: bool
) -> tuple[QuestionReader, Place]:
    """For a question with columns of its own. The QSF, or else their labels, explain numbers."""
    choices = Choices(item, as_text, own, coding.points if coding else {})
    reader = QuestionReader(choices)
    if own and found.first.label:
        _check_subjects(reader, found.first)
    if not reader.type.shuffled:
        return reader, Place([found.first], [], found.timer)

    def codes(texts: dict[str, str]) -> Codes:
        return {code: choices.words.find(text) for code, text in texts.items()}

    if coding:
        choices.ids, choices.recodes = codes(coding.ids), codes(coding.recodes)
    else:
        columns = found.orders | found.answers
        choices.recodes = choices.labelled(columns)
        by_id = {_choice_id(columns[code]): at for code, at in choices.recodes.items()}
        choices.ids = choices.recodes if "" in by_id else by_id
    answers, orders = map(choices.by_option, (found.answers, found.orders))
    return reader, Place(answers, orders, found.timer)


def _check_subjects(reader: QuestionReader, column: Column) -> None:
    """Another study of the same size has the same names and ids."""
    for subject in map(folded, reader.type.subjects):
        if subject not in folded(column.label) and subject not in plain(column.label):
            raise CellError(
                column,
                f"its label lacks {subject!r}, which the design's question "
                f"{reader.choices.item.tag} is about. Check that both are from one study.",
            )


def _choice_id(column: Column) -> str:
    return column.choice_id or "".join(re.findall(r"^QID\d+[-_](\d+)$", column.import_id))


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

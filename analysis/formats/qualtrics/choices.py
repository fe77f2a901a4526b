"""How one file names one question's options: by their text, or by numbers that need a key."""

from dataclasses import dataclass, field
from functools import cached_property

from analysis.formats.qualtrics.cells import CellError, is_empty
from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.layout import Numbered
from analysis.formats.qualtrics.names import Names

Codes = dict[str, int | None]
"""The option that each number stands for."""


@dataclass
class Choices:
    item: Numbered
    as_text: bool | None
    """Whether the file was exported with choice text, if it shows that."""
    own: bool = False
    """Whether the columns come from our own export or QSF, and so are coded as we code them."""
    points: dict[str, str] = field(default_factory=dict)
    """From the survey's QSF, if it was given."""
    ids: Codes = field(default_factory=dict)
    recodes: Codes = field(default_factory=dict)
    assumed_numbering: bool = False

    @cached_property
    def words(self) -> Names:
        return Names(self.item.asked.words)

    @cached_property
    def in_design_order(self) -> Codes:
        return {str(at + 1): at for at in range(len(self.words.texts))}

    @property
    def question(self) -> str:
        return f"question {self.item.tag} ({', '.join(self.words.texts)})"

    def labelled(self, columns: dict[str, Column]) -> Codes:
        """The split columns whose labels name a word."""
        ours = (
            str(n) in columns and columns[str(n)].label.endswith(f" - {word}")
            for n, word in enumerate(self.words.texts, 1)
        )
        if all(ours):
            return self.in_design_order
        named = {code: self.words.ending(column.label) for code, column in columns.items() if code}
        return {code: at for code, at in named.items() if at is not None}

    def by_option(self, columns: dict[str, Column]) -> list[Column]:
        """The joined column, or the split ones in the order of the design's words."""
        if "" in columns or not columns:
            return [columns[""]] if columns else []
        named, placed = self.labelled(columns), {}
        have_labels = len({c.label for c in columns.values() if c.label != c.name}) > 1
        for code, column in columns.items():
            if have_labels and code not in named:
                raise CellError(column, f"its label ends in no word of {self.question}.")
            placed[named[code] if code in named else self._coded(code, self.recodes)] = column
        if len(columns) != len(placed) or set(placed) != set(self.in_design_order.values()):
            first = next(iter(columns.values()))
            raise CellError(first, f"there must be one column for each word of {self.question}.")
        return [placed[at] for at in range(len(placed))]

    def are_in(self, cell: str) -> bool:
        """A word may look like a missing value."""
        return not (is_empty(cell) or cell == "0") or self.words.find(cell) is not None

    def listed(
        self, cell: str, separator: str, codes: Codes, column: Column, count: int
    ) -> list[int]:
        """The options in a joined cell, which should name `count` of them."""
        if any(separator in word for word in self.words.texts) and self.as_text is not False:
            readings = self.words.readings(cell, separator)
            whole = [options for options in readings if len(options) == count]
            if len(whole) > 1:
                raise CellError(
                    column,
                    f"{cell[:100]!r} can be read in two ways, because a word holds "
                    f"{separator!r}. Export with numbers, or with split columns.",
                )
            if readings:
                return list((whole or readings)[0])
        return [self._option(piece.strip(), codes, column) for piece in cell.split(separator)]

    def _option(self, piece: str, codes: Codes, column: Column) -> int:
        numerals = any(word.isdecimal() for word in self.words.texts)
        if not piece.isdecimal() or (numerals and self.as_text):
            found = self.words.find(piece)
        else:
            found = self._coded(piece, codes)
            if numerals and self.as_text is None and (named := self.words.find(piece)) is not None:
                if found not in (None, named):
                    raise CellError(
                        column,
                        f"{piece!r} could be a word or a choice's number in {self.question}. "
                        "Export with the column Status, which shows that, or with split columns.",
                    )
                found = named
        if found is None:
            hint = " If choices are numbered otherwise, give the QSF." * piece.isdecimal()
            raise CellError(column, f"{piece[:50]!r} is not a choice of {self.question}.{hint}")
        return found

    def _coded(self, number: str, codes: Codes) -> int | None:
        self.assumed_numbering |= not codes
        return (codes or self.in_design_order).get(number)

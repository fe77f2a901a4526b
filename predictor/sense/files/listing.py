"""Taking the words out of a list whose layout is known."""

from collections.abc import Iterator
from dataclasses import dataclass

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.list_names import key
from predictor.sense.files.reading import Column, Reading, Row


@dataclass
class Listing:
    """An opened list: its first rows, to choose more columns by, and where its words are."""

    reading: Reading
    head: list[Row]
    rows: Iterator[Row]
    column: int

    def named(self, *names: str) -> int | None:
        """Another column, by its `key`."""
        keys = enumerate(map(key, self.reading.names))
        return next((at for at, name in keys if name in names and at != self.column), None)

    def use(self, column: int | None, role: str) -> None:
        if column is not None:
            self.reading.columns.append(Column(self.reading.names[column], role))

    def read(self, *others: int | None) -> list[list[str]]:
        """The words, and then the cells beside them in each other column. None is a blank one."""
        name, column, blank = self.reading.file, self.column, 0
        words: list[str] = []
        beside: list[list[str]] = [[] for _ in others]
        used = [(at, into) for at, into in zip(others, beside, strict=True) if at is not None]
        for number, cells in self.rows:
            if column >= len(cells) or not (word := cells[column]):
                blank += 1
                continue
            if len(word) > limits.MAX_WORD_LENGTH:
                most = limits.MAX_WORD_LENGTH
                raise SenseError(
                    f"{name}, row {number}: a word may have at most {most} characters."
                )
            words.append(word)
            for at, into in used:
                into.append(cells[at] if at < len(cells) else "")
            if len(words) > limits.MAX_WORDS:
                raise SenseError(f"{name} is over the limit of {limits.MAX_WORDS:,} words.")
        if len(self.reading.names) > 1 and _ends_in_total(words):
            for cells in filter(None, [words, *beside]):
                cells.pop()
            self.reading.leave_out(1, "in a row of totals", harmless=True)
        self.reading.leave_out(blank, "with no word", harmless=True)
        return [words, *(cells or [""] * len(words) for cells in beside)]


def _ends_in_total(words: list[str]) -> bool:
    return len(words) > 1 and words[-1] in ("Total", "TOTAL") and words[-2].islower()

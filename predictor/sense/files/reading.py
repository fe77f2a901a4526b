"""How a file was read: the record that every reader returns, and the rule on losing entries."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_DIMENSIONS
from predictor.sense.wording import listed

Row = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""

FIRST_ROWS = 8
MOST_LOST = 1 / 3
"""Published word lists lose up to a quarter, to phrases, hyphens and apostrophes."""
_CELLS_SHOWN, _LETTERS_SHOWN, _NAMES_SHOWN = 300, 60, 8
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces"}
_listener: ContextVar[Callable[[Reading], object] | None] = ContextVar("listener", default=None)


@dataclass
class Column:
    name: str
    role: str
    scale: Sequence[float] | None = None

    def __str__(self) -> str:
        plain = self.name.casefold().rstrip("0123456789") == self.role.casefold()
        role = "" if plain else self.role
        scale = "{:g} to {:g}".format(*self.scale) if self.scale else ""
        about = ", ".join(filter(None, [role, scale]))
        return f"{self.name} ({about})" if about else self.name


@dataclass
class Reading:
    """Opening a file fills in its form. The reader adds the rest, and ends with `done`."""

    file: str
    sheet: str = ""
    other_sheets: list[str] = field(default_factory=list)
    encoding: str = ""
    separator: str = ""
    header_row: int | None = None
    names: list[str] = field(default_factory=list)
    """Every column on offer."""
    columns: list[Column] = field(default_factory=list)
    """Those that were used."""
    first_rows: list[Row] = field(default_factory=list)
    """From the header on. They may be personal data, so the text leaves them out."""
    unit: str = "rows"
    kept: int = 0
    left_out: dict[str, int] = field(default_factory=dict)
    """How many for each reason, worded to follow a number: "with no rating"."""
    lost: int = 0
    """Those of them that held something which the user may have wanted."""
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return self.kept + sum(self.left_out.values())

    @property
    def other_columns(self) -> list[str]:
        used = {column.name.casefold() for column in self.columns}
        return [name for name in self.names if name and name.casefold() not in used]

    def show(self, rows: Sequence[Row], header: bool = False) -> None:
        """Keep the first rows. With `header`, the first of them names the columns."""
        self.first_rows = [
            (number, [cell[:_LETTERS_SHOWN] for cell in cells[:_CELLS_SHOWN]])
            for number, cells in rows[:FIRST_ROWS]
        ]
        if header:
            self.header_row, self.names = rows[0][0], list(rows[0][1])

    def leave_out(self, count: int, reason: str, harmless: bool = False) -> None:
        """A repeat is `harmless`, and so is a row that a rule of the study excludes."""
        if count:
            self.left_out[reason] = self.left_out.get(reason, 0) + int(count)
            self.lost += 0 if harmless else int(count)

    def done(self, kept: int, *options: str) -> Reading:
        """Refuse to lose much of the file, or else tell whoever is `listening`."""
        self.kept = int(kept)
        if self.lost > MOST_LOST * (self.kept + self.lost):
            raise Unclear(
                f"Too much of {self.file} would be lost: {self.losses}. "
                f"That leaves {self.kept:,} of {self.total:,} {self.unit}.",
                self,
                *options,
            )
        if listener := _listener.get():
            listener(self)
        return self

    def lines(self) -> list[str]:
        form = [
            self.sheet and f"sheet {self.sheet}",
            self.encoding,
            self.separator and f"separated by {_SEPARATORS.get(self.separator, self.separator)}",
            f"header in row {self.header_row}" if self.header_row else self.names and "no header",
        ]
        how = ", ".join(part for part in form if isinstance(part, str) and part)
        of = f" of {self.total:,}" if self.left_out else ""
        unit = self.unit.removesuffix("s") if self.total == 1 else self.unit
        used = list(map(str, self.columns))
        parts = {
            "Columns": names_shown(used, MAX_DIMENSIONS + 1) if len(self.names) > 1 else "",
            "Other columns": names_shown(self.other_columns),
            "Other sheets": names_shown(self.other_sheets),
            "Left out": self.losses,
        }
        return [
            f"Read {self.kept:,}{of} {unit} from {self.file}{how and f' ({how})'}.",
            *(f"{title}: {text}." for title, text in parts.items() if text),
            *self.notes,
        ]

    def __str__(self) -> str:
        return "\n  ".join(self.lines())

    @property
    def losses(self) -> str:
        return "; ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Reading:
        return cls(**{**data, "columns": [Column(**column) for column in data["columns"]]})


class Unclear(SenseError):
    """A question about a file. `options` can answer it, and `reading` shows what is known."""

    def __init__(self, message: str, reading: Reading, *options: str) -> None:
        super().__init__(message, *options)
        self.reading = reading


@contextmanager
def listening(listener: Callable[[Reading], object]) -> Iterator[None]:
    """Hear of each file as soon as it is read, however deep in the work that happens."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def asking(reading: Reading) -> Iterator[None]:
    """Whatever is refused here is a question about this file, to be put beside its first rows."""
    try:
        yield
    except Unclear:
        raise
    except SenseError as error:
        raise Unclear(str(error), reading, *error.options) from None


def names_shown(names: Sequence[str], most: int = _NAMES_SHOWN) -> str:
    """Of a file's columns or sheets, whose names may be of any length."""
    return listed([name[: 2 * _LETTERS_SHOWN] for name in names], most)

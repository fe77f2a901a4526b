"""Lists whose lines hold more than a word, though no separator parts them into cells."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from predictor.sense.files.reading import Reading, Row
from predictor.sense.files.values import is_number

Splitter = Callable[[list[str]], list[str]]

_SOUNDS = r"(?:[A-Z]{1,2} )*[A-Z]{2}[012](?: [A-Z]{1,2}[012]?)*(?: #.*)?|/.+/|\[.+\]"
_pronounced = re.compile(rf"(\S+?)(?:\(\d+\))?\s+({_SOUNDS})").fullmatch
_is_count = re.compile(r"[<>]?\d[\d.,]*[%):]?").fullmatch
_FLAGS = re.compile(r"(?<!\\)/|\t| +\w\w:")


def splitter(head: Sequence[Row], reading: Reading) -> Splitter | None:
    """What parts each row into its true cells, where the first rows show that one is needed."""
    # A comma may be part of a number or of Hunspell's flags.
    joined = (reading.separator or "\t").join
    lines = [joined(cells) for _, cells in head]
    if lines[0].isdigit() and (reading.file.endswith(".dic") or any(map(_has_flags, lines))):
        reading.separator = ""
        reading.notes.append("A Hunspell dictionary holds stems, and lacks most of their forms.")
        count = head[0][1]
        return lambda cells: [""] if cells == count else _FLAGS.split(joined(cells), maxsplit=1)[:1]
    if reading.separator != "," and any(len(cells) > 1 for _, cells in head):
        return None
    if _mostly([bool(_pronounced(line)) for line in lines]):
        reading.separator = " "
        return lambda cells: list(m.groups()) if (m := _pronounced(joined(cells))) else cells
    fields = [line.split() for line in lines]
    # A phrase may hold a number or say a word twice, but a list of phrases does not keep doing so.
    marked = sum(len(each) > 1 and not "".join(each).isalpha() for each in fields)
    if _mostly(list(map(_are_columns, fields))) and (marked > 1 or (marked and "-" in lines[0])):
        reading.separator = " "
        return _spaced(list(filter(_are_columns, fields)), joined)
    return None


def _has_flags(line: str) -> bool:
    return bool(re.match(r"[^\W\d]+/\w", line))


def _mostly(lines: list[bool]) -> bool:
    """A title and a header are not held against the rest."""
    start = lines.index(True) if True in lines[:3] else 0
    return sum(lines) >= max(0.8 * (len(lines) - start), len(lines) / 2)


def _are_columns(fields: list[str]) -> bool:
    """A word beside a number, or beside its own syllables."""
    if len(fields) < 2 or any("," in field and not _is_count(field) for field in fields):
        return False
    return any(map(_is_numeric, fields)) or fields[1].replace("-", "") == fields[0]


def _is_numeric(field: str) -> bool:
    return bool(_is_count(field) or is_number(field))


def _spaced(rows: list[list[str]], joined: Callable[[list[str]], str]) -> Splitter:
    """A line with more fields than most holds a phrase."""
    widths = Counter(map(len, rows))
    width = min(width for width, count in widths.items() if 4 * count >= max(widths.values()))
    usual = [fields for fields in rows if len(fields) == width]
    at = Counter(_first_text(fields) for fields in usual).most_common(1)[0][0]

    def split(cells: list[str]) -> list[str]:
        fields = joined(cells).split()
        if len(fields) <= width:
            return fields
        if not _are_columns(fields):
            return [" ".join(fields)]
        end = at + 1 + len(fields) - width
        return [*fields[:at], " ".join(fields[at:end]), *fields[end:]]

    return split


def _first_text(fields: list[str]) -> int:
    return next((at for at, field in enumerate(fields) if not _is_numeric(field)), 0)

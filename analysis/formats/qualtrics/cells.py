"""Single cells of an export, as Qualtrics writes them and as spreadsheets save them again."""

import re
from collections.abc import Callable, Iterable
from operator import itemgetter

from analysis.formats.qualtrics.header import Column
from predictor.sense.errors import SenseError

# Excel saves TRUE and FALSE in its own language.
_TRUE = (
    "true wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda igaz истина"
)
_FALSE = "false falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis ложь"
TRUTH = dict.fromkeys([*_TRUE.split(), "1", "1.0", "1,0", "yes", "y", "t"], True) | dict.fromkeys(
    [*_FALSE.split(), "0", "0.0", "0,0", "no", "n", "f"], False
)
_EMPTY = re.compile(r"(?:-\d+(?:[.,]0+)?|#?n/?a|nan|null|none)?", re.IGNORECASE)
_WHOLE = re.compile(r"([-+]?\d{1,9})(?:[.,]0+)?")
# A status is in the language of the researcher's account.
_TRIAL_RUNS = {
    "preview": (1, re.compile("preview|vorschau|previa|aperçu|prévisu|anteprima|voorbeeld")),
    "test": (2, re.compile("test|prueba")),
    "spam": (8, re.compile("spam")),
}
_REAL = re.compile(r"(?<![a-z])(?:ip|ex)(?![a-z])|import|offline|normal", re.IGNORECASE)


class CellError(SenseError):
    """The reader of the rows adds the file's name and the row's number."""

    def __init__(self, column: Column, problem: str, *options: str) -> None:
        letters, at = "", column.at + 1
        while at:
            at, letter = divmod(at - 1, 26)
            letters = chr(ord("A") + letter) + letters
        super().__init__(f"column {letters} ({column.name}): {problem}", *options)


def taker(places: list[int]) -> Callable[[list[str]], tuple[str, ...]]:
    """Quickly takes these cells of a row."""
    if len(places) > 1:
        return itemgetter(*places)
    return lambda cells: (cells[places[0]],) if places else ()


def is_empty(cell: str) -> bool:
    """Qualtrics can write -99 or the like for "seen but not answered", and R writes NA."""
    return bool(_EMPTY.fullmatch(cell))


def truth(cell: str, column: Column) -> bool:
    if cell.lower() not in TRUTH:
        raise CellError(column, f"{cell[:50]!r} is neither true nor false. Write 1 or 0.")
    return TRUTH[cell.lower()]


def number(cell: str, column: Column) -> float | None:
    """A count or a time, with either decimal mark."""
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        value = -1
    if 0 <= value < 2**31:
        return value
    if is_empty(cell):
        return None
    raise CellError(column, f"{cell[:50]!r} is not a usable number.")


def whole(cell: str) -> int | None:
    """
    >>> [whole(cell) for cell in ("3", "−2", "+1,0", "2.5", "x")]
    [3, -2, 1, None, None]
    """
    found = _WHOLE.fullmatch(cell.replace("−", "-"))
    return int(found[1]) if found else None


def has_choice_text(cells: Iterable[str]) -> bool | None:
    """By the first of these cells of Status or Finished, which are numbers if the choices are."""
    return next((whole(cell) is None for cell in cells if not is_empty(cell)), None)


def trial_run(status: str, channel: str) -> str | None:
    """Why a row is not a participant's: preview, test or spam. It is "" for a participant's, and
    None if the status is not known. Numeric statuses are bit flags.

    >>> [trial_run(status, "") for status in ("9", "Umfragevorschau", "Adresse IP", "Esikatselu")]
    ['preview', 'preview', '', None]
    """
    text, flags = f"{status} {channel}".lower(), whole(status)
    for reason, (bit, words) in _TRIAL_RUNS.items():
        if max(flags or 0, 0) & bit or words.search(text):
            return reason
    return "" if flags is not None or is_empty(status) or _REAL.search(status) else None

"""People's ratings of real words: the Lancaster norms or a researcher's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import Download, file_hash
from predictor.sense.files.tables import read_table
from predictor.sense.files.values import NO_NUMBER, numbers
from predictor.sense.limits import MAX_DIMENSIONS, MAX_WORD_LENGTH
from predictor.sense.modalities import MODALITIES
from predictor.sense.provenance import NormsRecord
from predictor.sense.words.plain import normalise

LANCASTER = Download(
    title="the Lancaster Sensorimotor Norms",
    filename="lancaster.csv",
    url="https://osf.io/download/48wsc/",
    sha256="445d363fb1f9f3e50b86d88e2f46cdc9a22b5dd8a713ce4e7be2a773d57f43c5",
    option="norms",
)

SCALE_COLUMNS = ["scale_low", "scale_high"]
"""A file that has these states its scale, and all its other columns are ratings."""

_USUAL_SCALES = [(0, 1), (-1, 1), (1, 5), (0, 5), (1, 7), (-3, 3), (1, 9), (0, 10), (0, 100)]
_FILLER = {"mean", "m", "avg", "average", "strength", "rating"}
_NOT_RATINGS = {
    *("sd", "se", "std", "stdev", "var", "n", "count", "percent", "known", "min", "max"),
    *("id", "index", "unnamed", "list", "length", "freq", "frequency", "time", "rt", "exclusivity"),
}
_RUN_TOGETHER = re.compile(r"(strength|mean|rating|exclusivity|sd$)")


@dataclass(frozen=True)
class Norms:
    table: pd.DataFrame
    """Indexed by lower-case word, with a column per dimension, rescaled to [0, 1]. NaN is a gap."""
    provenance: NormsRecord
    notes: list[str]
    """How the file was read, in plain words."""


def load_norms(
    path: Path | str | None = None,
    columns: Sequence[str] | None = None,
    scale: Sequence[float] | None = None,
    word_column: str | None = None,
) -> Norms:
    """Read a file of norms, or download Lancaster's. `scale` is its lowest and highest rating."""
    path = Path(path) if path else LANCASTER.fetch()
    word_column = (word_column or "word").strip().lower()
    wanted = [column.strip().lower() for column in columns or ()]
    cells, _ = read_table(path, [word_column, *wanted], "word_column", *["columns"] * bool(wanted))
    words = cells[word_column].map(normalise)
    for row, word in words[words.str.len() > MAX_WORD_LENGTH].items():
        raise SenseError(f"Row {row}: {word[:20]}… is longer than {MAX_WORD_LENGTH} characters.")

    others = cells.drop(columns=word_column)
    if stated := _stated_scale(others, path.name):
        others = others.drop(columns=SCALE_COLUMNS)
    source = _by_dimension(wanted or (list(others) if stated else _rating_columns(others)))
    ratings = cells[list(source.values())].apply(numbers, file=path.name)
    usable = ratings.notna().any(axis=1) & (words != "")
    ratings = ratings[usable]
    if ratings.empty:
        raise SenseError(f"{path.name} has no row with a word and a rating.")
    if len(empty := ratings.columns[ratings.count() == 0]):
        raise SenseError(
            f"In {path.name}, these columns rate no word: {', '.join(empty)}. "
            "Name the rating columns to use.",
            "columns",
        )
    low, high = scale or stated or _usual_scale(ratings)
    _check_scale(ratings, low, high)
    rescaled = ((ratings - low) / (high - low)).set_axis(list(source), axis=1)
    table = rescaled.groupby(words[usable].rename("word"), sort=False).mean()

    notes = [f"Read {len(table):,} words, rated {low:g} to {high:g} on: {', '.join(source)}."]
    unused = others.columns.drop(list(source.values()))
    if len(unused) and not wanted and tuple(source) != MODALITIES:
        notes.append(f"Columns not taken for ratings: {', '.join(unused)}.")
    if gaps := int(table.isna().any(axis=1).sum()):
        each = ", ".join(f"{name} {count:,}" for name, count in table.count().items())
        notes.append(
            f"Words that lack some ratings, and count for those that they have: {gaps:,}. "
            f"Words rated on each dimension: {each}."
        )
    if left_out := int((~usable).sum()):
        notes.append(f"Rows left out for having no word or no rating: {left_out:,}.")
    if repeats := len(ratings) - len(table):
        notes.append(f"Rows that repeat a word, averaged with it: {repeats:,}.")
    file = NormsRecord(file=path.name, sha256=file_hash(path), words=len(table))
    return Norms(table, {**file, "columns": source, "scale": [low, high]}, notes)


def _stated_scale(cells: pd.DataFrame, file: str) -> tuple[float, float] | None:
    if cells.empty or not set(SCALE_COLUMNS) <= set(cells):
        return None
    low, high = (numbers(cells[name], file) for name in SCALE_COLUMNS)
    return float(low.min()), float(high.max())


def _name_parts(column: str) -> list[str]:
    return re.findall(r"[^\W_]+", _RUN_TOGETHER.sub(r" \1 ", column))


def _dimension(column: str) -> str:
    """`Foot_leg.mean` is `foot_leg`, and `VisualStrengthMean` is `visual`."""
    name = "_".join(part for part in _name_parts(column) if part not in _FILLER)
    return name if name in MODALITIES else "_".join(re.findall(r"[^\W_]+", column)) or column


def _by_dimension(columns: Sequence[str]) -> dict[str, str]:
    """Each dimension's column, with Lancaster's modalities first and in its order."""
    source: dict[str, str] = {}
    for column in dict.fromkeys(columns):
        if (first := source.setdefault(_dimension(column), column)) != column:
            raise SenseError(
                f"The columns {first!r} and {column!r} rate the same thing. "
                "Name the rating columns to use.",
                "columns",
            )
    if len(source) > MAX_DIMENSIONS:
        raise SenseError(f"Norms can have at most {MAX_DIMENSIONS} dimensions.", "columns")
    return {name: source[name] for name in MODALITIES if name in source} | source


def _rating_columns(cells: pd.DataFrame) -> list[str]:
    senses = [column for column in cells if _dimension(column) in MODALITIES]
    if len(senses) >= len(MODALITIES):
        return senses
    found = [
        column
        for column in cells
        if column in senses
        or (column and _NOT_RATINGS.isdisjoint(_name_parts(column)) and _is_numeric(cells[column]))
    ]
    if not found:
        raise SenseError("The norms have no column of ratings. Name them.", "columns")
    return found


def _is_numeric(column: pd.Series) -> bool:
    """Mostly numbers, so that one typing error is reported and does not hide its column."""
    filled = column[~column.str.lower().isin(NO_NUMBER)]
    return bool(filled.str.fullmatch(r"[-+−]?[.,]?\d[\d.,eE+-]*").mean() > 0.5)


def _usual_scale(ratings: pd.DataFrame) -> tuple[float, float]:
    """The narrowest common scale that holds the ratings, if they make real use of it."""
    lowest, highest = ratings.min(), ratings.max()
    # Quantiles, so that a code for "missing", such as 99, does not pass for the top of a scale.
    used = ratings.max(axis=1).quantile(0.95) - ratings.min(axis=1).quantile(0.05)
    others = [column for column in ratings if _dimension(column) not in MODALITIES]
    for low, high in _USUAL_SCALES:
        if low <= lowest.min() and highest.max() <= high:
            spans = (highest - lowest)[others] / (high - low)
            if used / (high - low) > 0.55 and (spans > 0.4).all():
                return low, high
            break
    ranges = "; ".join(f"{name} {lowest[name]:g} to {highest[name]:g}" for name in ratings)
    raise SenseError(
        f"Cannot tell the scale of these ratings: {ranges}. Give its ends, "
        "and if some of these columns are not ratings, name the right ones.",
        "scale",
        "columns",
    )


def _check_scale(ratings: pd.DataFrame, low: float, high: float) -> None:
    if not float("-inf") < low < high < float("inf"):
        raise SenseError("The scale needs its lowest rating and then its highest, such as 1 7.")
    for column, values in ratings.items():
        for row, value in values[(values < low) | (values > high)].items():
            raise SenseError(
                f"Row {row}, column {column}: {value:g} is outside the scale {low:g} to {high:g}."
            )

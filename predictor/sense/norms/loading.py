"""Reading a file of norms into ratings from 0 to 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import Download, file_hash
from predictor.sense.files.reading import Column, Reading, asking, names_shown
from predictor.sense.files.tables import column_named, name_key
from predictor.sense.files.values import numbers
from predictor.sense.limits import MAX_DIMENSIONS, MAX_WORD_LENGTH
from predictor.sense.modalities import MODALITIES
from predictor.sense.norms.choosing import rating_columns
from predictor.sense.norms.finding import find_table, words_column
from predictor.sense.norms.names import MEANS, dimension
from predictor.sense.norms.scales import Scale, named_scale, stated_scale, usual_scales
from predictor.sense.provenance import NormsRecord
from predictor.sense.words.plain import normalise

LANCASTER = Download(
    title="the Lancaster Sensorimotor Norms",
    filename="lancaster.csv",
    url="https://osf.io/download/48wsc/",
    sha256="445d363fb1f9f3e50b86d88e2f46cdc9a22b5dd8a713ce4e7be2a773d57f43c5",
    option="norms",
)

_SUMMARY_ROWS = 5
_OF_DIMENSIONS = {
    *("dimension", "modality", "emotion", "affect", "affectdimension", "sentiment"),
    *("variable", "attribute", "feature", "property", "measure", "scale"),
}


@dataclass(frozen=True)
class Norms:
    table: pd.DataFrame
    """Indexed by lower-case word, with a column per dimension, rescaled to [0, 1]. NaN is a gap."""
    provenance: NormsRecord
    reading: Reading

    @property
    def notes(self) -> list[str]:
        """How the file was read, in plain words."""
        return self.reading.lines()


def load_norms(
    path: Path | str | None = None,
    columns: Sequence[str] | None = None,
    scale: Sequence[float] | None = None,
    word_column: str | None = None,
    sheet: str | None = None,
    scale_of: Mapping[str, Sequence[float]] | None = None,
) -> Norms:
    """Read a file of norms, or download Lancaster's. Each option settles what would be inferred.

    `scale` is the lowest and highest rating, and `scale_of` gives a column a scale of its own.
    """
    path = Path(path) if path else LANCASTER.fetch()
    cells, reading = find_table(path, sheet, word_column, columns or ())
    named = partial(column_named, names=reading.names, file=path.name)
    with asking(reading):
        word = named(word_column, option="word_column") if word_column else None
        word = word or words_column(cells, reading)
        reading.columns = [Column(word, "word")]
        words = cells.pop(word).map(normalise)
        stated, given = stated_scale(cells, path.name), _scale(scale) if scale else None
        own = {
            named(name, option="scale_of"): _scale(ends) for name, ends in (scale_of or {}).items()
        }
        chosen = [named(name, option="columns") for name in columns or ()]
        chosen = chosen or (list(cells) if stated else rating_columns(cells, reading, given))
        scales = {
            name: own.get(name) or given or stated or named_scale(name)
            for name in (*chosen, *(() if columns else own))
        }
        reading.columns += [Column(name, "rating", ends) for name, ends in scales.items()]
        source = _by_dimension(list(scales), cells)
        ratings = _ratings(cells[list(scales)], words, reading)
        _refuse_long_table(cells, words)
        settled = _settled(scales, ratings, reading)

    low, high = pd.DataFrame(settled).to_numpy()
    rescaled = (ratings - low) / (high - low)
    rescaled = rescaled[list(source.values())].set_axis(list(source), axis=1)
    table = rescaled.groupby(words[ratings.index].rename("word"), sort=False).mean()
    reading.leave_out(len(ratings) - len(table), "that repeat a word, and are averaged", True)
    if gaps := int(table.isna().any(axis=1).sum()):
        short = [f"{name} ({n:,})" for name, n in table.isna().sum().items() if n]
        reading.notes.append(
            f"Words that lack some ratings, and count for those that they have: {gaps:,}. "
            f"The gaps are in {names_shown(short)}."
        )
    reading.unit = "words"
    record = NormsRecord(file=path.name, sha256=file_hash(path), words=len(table), columns=source)
    record["scales"] = {name: list(settled[column]) for name, column in source.items()}
    return Norms(table, record, reading.done(len(table), "word_column"))


def _scale(ends: Sequence[float]) -> Scale:
    if len(ends) != 2 or not float("-inf") < ends[0] < ends[1] < float("inf"):
        raise SenseError("The scale needs its lowest rating and then its highest, such as 1 7.")
    return ends[0], ends[1]


def _by_dimension(columns: list[str], cells: pd.DataFrame) -> dict[str, str]:
    """Each dimension's column, with Lancaster's modalities first and in its order."""
    source: dict[str, str] = {}
    for column in columns:
        if column not in cells:
            raise SenseError(f"The column {column} cannot also hold ratings.", "columns")
        if (first := source.setdefault(dimension(column), column)) != column:
            raise SenseError(
                f"The columns {first!r} and {column!r} rate the same thing. "
                "Name the rating columns to use.",
                "columns",
            )
    if not source:
        raise SenseError("Cannot find a column of ratings. Say which to use.", "columns")
    if len(source) > MAX_DIMENSIONS:
        raise SenseError(f"Norms can have at most {MAX_DIMENSIONS} dimensions.", "columns")
    return {name: source[name] for name in MODALITIES if name in source} | source


def _ratings(cells: pd.DataFrame, words: pd.Series, reading: Reading) -> pd.DataFrame:
    """The rows that have a word and any rating."""
    ratings = cells.apply(numbers, file=reading.file)
    rated, worded = ratings.notna().any(axis=1), words != ""
    reading.leave_out((~rated).sum(), "with no rating", harmless=True)
    reading.leave_out((rated & ~worded).sum(), "with no word")
    ratings = _above_summaries(ratings[rated & worded], words, reading)
    if (long := rated & (words.str.len() > MAX_WORD_LENGTH)).any():
        row = long.idxmax()
        raise SenseError(
            f"Row {row}: {words[row][:20]}… is longer than {MAX_WORD_LENGTH} characters."
        )
    if ratings.empty:
        raise SenseError(f"{reading.file} has no row with a word and a rating.")
    if len(empty := ratings.columns[ratings.count() == 0]):
        raise SenseError(
            f"In {reading.file}, these columns rate no word: {', '.join(empty)}. "
            "Name the rating columns to use.",
            "columns",
        )
    return ratings


def _above_summaries(ratings: pd.DataFrame, words: pd.Series, reading: Reading) -> pd.DataFrame:
    """A sheet may end in rows such as Mean and SD. "Mean" is a word too, so its numbers decide."""
    for at in range(max(3, len(ratings) - _SUMMARY_ROWS), len(ratings)):
        above, row = ratings.iloc[:at], ratings.iloc[at]
        if words[ratings.index[at]] in MEANS and (row - above.mean()).abs().max() <= 0.005:
            reading.leave_out(len(ratings) - at, "that sum up the rows above", harmless=True)
            return above
    return ratings


def _refuse_long_table(cells: pd.DataFrame, words: pd.Series) -> None:
    """Averaging a word's rows would mix its dimensions."""
    for name in (name for name in cells if name_key(name) in _OF_DIMENSIONS):
        kinds = cells[name].groupby(words).nunique()
        if (kinds > 1).mean() > 0.1 and cells[name].str.match(r"[^\W\d]").all():
            raise SenseError(
                f"A word has a row for each value of {name}. Norms need one row for each word, "
                f"and a column for each {name.lower()}."
            )


def _settled(
    given: dict[str, Scale | None], ratings: pd.DataFrame, reading: Reading
) -> dict[str, Scale]:
    """Every column's scale, with its ratings inside it."""
    found = {} if all(given.values()) else usual_scales(ratings)
    scales = {name: ends for name in given if (ends := given[name] or found[name])}
    reading.columns[1:] = [Column(name, "rating", scales.get(name)) for name in given]
    if unclear := [name for name in given if name not in scales]:
        ranges = [_range(ratings[name]) for name in unclear]
        raise SenseError(
            f"Cannot tell the scale of {names_shown(ranges)}. Give the lowest and highest "
            "rating that people could choose, or leave out what is not a rating.",
            "scale_of" if scales else "scale",
            "columns",
        )
    for column, ends in scales.items():
        (low, high), values = _scale(ends), ratings[column]
        if (outside := (values < low) | (values > high)).any():
            row = outside.idxmax()
            raise SenseError(
                f"Row {row}, column {column}: {values[row]:g} is outside the scale "
                f"{low:g} to {high:g}."
            )
    return scales


def _range(values: pd.Series) -> str:
    """A row of totals, or a code for "missing", stands out, and so is pointed to."""
    highest = values.max()
    stands_out = highest > 2 * values[values < highest].max() > 0
    where = f", which is in row {values.idxmax()}" if stands_out else ""
    return f"{values.name} ({values.min():g} to {highest:g}{where})"

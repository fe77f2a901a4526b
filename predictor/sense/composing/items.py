"""A researcher's items: a table with a row for each, or a plain list."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np
import pandas as pd

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Row
from predictor.sense.files.tables import HEADER_WITHIN, fitted, is_title, name_key, read_rows
from predictor.sense.files.values import refuse, variable
from predictor.sense.media.kinds import SOUND, SUFFIXES, listed
from predictor.sense.questions import TASKS
from predictor.sense.questions.design import FORMAT_COLUMNS, MEDIA, variables_in

_HEADS = {f"{name}{s}": name for name in ("item", "word", *MEDIA) for s in ("", "s")}
_OTHER_HEADS = {"stimulus", "stimuli", "nonword", "nonwords", "pseudoword", "pseudowords"}
"""For the items, where no column is named item or word."""
_BULLET = r"^(?:\d+[.)]|[-*•])\s+"
_OURS = {*FORMAT_COLUMNS, "item", "dimension", "participant", *(t.column for t in TASKS.values())}
_TAKEN = {name_key(name) for name in _OURS - {*MEDIA}}
"""Names that mean something else in a design or an export."""
_SUMS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "totaal", "totale", "somme"}
_MEANS = {"mean", "average", "mittelwert", "moyenne", "media", "gemiddelde"}


class Items(NamedTuple):
    table: pd.DataFrame
    """`word`, then `sound` and `picture` if any item has one, then the variables."""
    notes: list[str]
    """What to tell the researcher, though nothing was refused."""

    @property
    def sounds(self) -> float:
        """The share that have one."""
        return float(self.table[SOUND].ne("").mean()) if SOUND in self.table else 0

    def told(self) -> str:
        words, variables = self.table["word"].tolist(), variables_in(self.table)
        said = [f"{len(words):,} item{'s' * (len(words) > 1)}: {listed(words, 4)}."]
        said += [f"{self.table[k].ne('').sum():,} with a {k}." for k in MEDIA if k in self.table]
        said += [f"Variables: {listed(variables, 10)}."] * bool(variables)
        return " ".join(said + self.notes)


def read_items(path: Path | str) -> Items:
    """From CSV, TSV, XLSX or text."""
    name = Path(path).name
    header, rows = _header(read_rows(path), name)
    body = {
        number: fitted(number, cells, len(header), name)
        for number, cells in islice(rows, 2 * limits.MAX_ITEMS)
        if len(header) == 1 or cells != header
    }
    if next(rows, None):
        raise _too_many(name)
    table = pd.DataFrame(list(body.values()), list(body), header, dtype=str)
    if len(header) == 1 and table[header[0]].str.contains(_BULLET).all():
        table = table.replace(_BULLET, "", regex=True)
    return _checked(table, name)


def items_of(given: pd.DataFrame | Iterable[str], name: str = "The list of items") -> Items:
    """From a table with the columns of an items file, or from words or file names."""
    table = given if isinstance(given, pd.DataFrame) else pd.DataFrame({"item": list(given)})
    table = table.astype(object).where(table.notna(), "").map(lambda cell: str(cell).strip())
    return _checked(table.astype(str).set_axis(range(1, len(table) + 1)), name)


def _header(rest: Iterator[Row], name: str) -> tuple[list[str], Iterator[Row]]:
    """A list may hold "sound" or "word", so there a header is at the top or under a title."""
    rows = list(islice(rest, HEADER_WITHIN))
    for at, (number, cells) in enumerate(rows):
        titled = all(is_title(row, number - 1 > at, cells) for _, row in rows[:at])
        # Below a row of several cells, "nonword" is more likely a value than a heading.
        first = titled and not any(any(row[1:]) for _, row in rows[:at])
        names = _names(cells) if first else (_HEADS.get(name_key(cell)) for cell in cells)
        heads = {*names} & {*_HEADS.values()}
        if heads and (len(cells) > 1 or titled):
            body = chain(rows[at + 1 :], rest)
            # Sound, sight, smell: over words and not files, it is an item too.
            if len(cells) > 1 or heads - {*MEDIA} or any(_kind(row[0]) for _, row in rows):
                return cells, body
    if len(rows) == 1:
        return ["item"], ((rows[0][0] + at, [cell]) for at, cell in enumerate(rows[0][1]))
    if any(any(cells[1:]) for _, cells in rows):
        raise SenseError(
            f"{name} has several columns, so it needs a header row with item, word, sound or "
            "picture. If the items hold commas, put each in quotation marks."
        )
    return ["item"], chain(rows, rest)


def _checked(table: pd.DataFrame, name: str) -> Items:
    table = _named_columns(table, name)
    table = table[table.ne("").any(axis="columns")]
    if table.empty:
        raise SenseError(f"{name} has no items.")
    table, notes = _with_words(table, name)
    words = table["word"].rename("item")
    refuse(name, words, words == "", "is empty, and the row names no sound or picture.")
    check_names(words, name)
    for kind in {*MEDIA} & {*table}:
        refuse(name, table[kind], table[kind].str.len() > 255, "is over 255 characters.")
    if (again := table.duplicated()).any():
        repeated = listed(words[again].unique().tolist(), 10)
        notes.append(f"Listed more than once, and kept once: {repeated}.")
        table, words = table[~again], words[~again]
    why = "is listed above with other values. Give each row an item of its own, such as ba-male."
    refuse(name, words, words.duplicated(), why)
    if len(table) > limits.MAX_ITEMS:
        raise _too_many(name)
    note_case_twins(words, notes)
    for column in variables_in(table):
        table[column] = variable(table[column], name, notes)
    refuse(name, words, _summaries(table), "sums up the rows above it. Remove that row.")
    return Items(table.reset_index(drop=True), notes)


def _names(header: Iterable[str]) -> list[str]:
    names = [_HEADS.get(name_key(cell), cell.strip()) for cell in header]
    if {"item", "word"}.isdisjoint(names):
        other = next((name for name in names if name_key(name) in _OTHER_HEADS), None)
        return ["item" if name == other else name for name in names]
    return names


def check_names(cells: pd.Series, file: str) -> None:
    names, limit = cells.drop_duplicates().astype(str), limits.MAX_WORD_LENGTH
    refuse(file, names, names.str.len() > limit, f"is over {limit} characters.")
    separators = "holds a | or a line break, which separate answers in Qualtrics' files."
    refuse(file, names, names.str.contains(r"[|\n\r]"), separators)


def note_case_twins(words: pd.Series, notes: list[str]) -> None:
    """`Polish` is not `polish`, nor `Sip` `sip` in a phonetic alphabet. But it may be a slip."""
    words = words.drop_duplicates()
    if twins := sorted(words[words.str.casefold().duplicated(keep=False)], key=str.casefold):
        notes.append(f"These differ only in capitals, and are all kept: {listed(twins, 10)}.")


def _summaries(table: pd.DataFrame) -> pd.Series:
    """`total` and `mean` are words too, so a number beside them must bear the name out."""
    values, names = table.select_dtypes("number"), table["word"].map(name_key)
    sums, means = names.isin(_SUMS), names.isin(_MEANS)
    above = values[~(sums | means)].reindex(table.index).expanding(3)
    summed = np.isclose(values, above.sum(), 1e-4) & values.gt(above.max())
    averaged = np.isclose(values, above.mean(), 0, 0.005) & values.mod(1).gt(0) & above.std().gt(0)
    return (sums & summed.any(axis=1)) | ((sums | means) & averaged.any(axis=1))


def _named_columns(table: pd.DataFrame, name: str) -> pd.DataFrame:
    table = table.set_axis(_names(map(str, table.columns)), axis="columns")
    table = table.loc[:, table.ne("").any().to_numpy() & (table.columns != "")]
    if len(twice := table.columns[table.columns.map(str.casefold).duplicated()]):
        raise SenseError(f"{name} has two columns named {twice[0]}. Rename or remove one.")
    if len(table.columns) and not {*_HEADS.values()} & {*table}:
        raise SenseError(f"{name} has nothing in a column named item, word, sound or picture.")
    return table


def are_numbers(items: pd.Series, words: pd.Series) -> bool:
    """Whether a column `item` only numbers the words beside it, as in 12 or `item_12`."""
    items, words = items[items != ""], words[items != ""]
    return bool(items.str.contains(r"\d").all() and words.nunique() >= items.nunique())


def _with_words(table: pd.DataFrame, name: str) -> tuple[pd.DataFrame, list[str]]:
    """An item without a word is named after its file, and a variable with a name of ours anew."""
    table = table.copy()
    numbered = {"item", "word"} <= {*table} and are_numbers(table["item"], table["word"])
    own = "item" if "item" in table and not numbered else "word"
    words = table.pop(own) if own in table else pd.Series("", table.index, str)
    if not {*MEDIA} & {*table} and (kinds := words.map(_kind)).ne("").all():
        table = table.assign(**{kind: words.where(kinds == kind, "") for kind in kinds.unique()})
        words = words.str[:0]
    media, written = [kind for kind in MEDIA if kind in table], {*words, ""}
    for kind in media:
        words = words.where(words != "", table[kind])
    short = words.where(words.isin(written), words.map(_stem))
    if short.nunique() == words.nunique() and not short[~words.isin(written)].str.isdigit().any():
        words = short
    renamed = {column: f"item_{column}" for column in table if name_key(column) in _TAKEN}
    if clash := {*renamed.values()} & {*table}:
        raise SenseError(f"{name} cannot have both {min(clash)[5:]} and {min(clash)}. Rename one.")
    notes = [f"The column {old} is kept as the variable {new}." for old, new in renamed.items()]
    table = table.rename(columns=renamed).assign(word=words)
    return table[["word", *media, *variables_in(table)]], notes


def _kind(file: str) -> str:
    return next((kind for kind, ends in SUFFIXES.items() if file.lower().endswith(ends)), "")


def _stem(file: str) -> str:
    return PurePosixPath(file.replace("\\", "/")).stem


def _too_many(name: str) -> SenseError:
    return SenseError(f"{name} is over the limit of {limits.MAX_ITEMS:,} items.")

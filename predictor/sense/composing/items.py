"""A researcher's items: a table with a row for each, or a plain list."""

from collections.abc import Iterable
from itertools import chain, islice
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
import pandas as pd

from predictor.sense import limits
from predictor.sense.composing.item_columns import header_of, roles_in
from predictor.sense.errors import SenseError
from predictor.sense.files.list_names import KNOWN
from predictor.sense.files.reading import Column, Reading, asking
from predictor.sense.files.roles import File, TableFile, table_file
from predictor.sense.files.tables import fitted, name_key, named_twice
from predictor.sense.files.values import refuse, variable
from predictor.sense.files.word_lists import word_sheet
from predictor.sense.media.kinds import SOUND, kind_of
from predictor.sense.questions import TASKS
from predictor.sense.questions.design import FORMAT_COLUMNS, MEDIA, variables_in
from predictor.sense.wording import counted, listed

_BULLET = r"^(?:\d+[.)]|[-*•])\s+"
_OURS = {*FORMAT_COLUMNS, "item", "dimension", "participant", *(t.column for t in TASKS.values())}
_TAKEN = {name_key(name) for name in _OURS}
"""Names that mean something else in a design or an export."""
_SUMS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "totaal", "totale", "somme"}
_MEANS = {"mean", "average", "mittelwert", "moyenne", "media", "gemiddelde"}


class Items(NamedTuple):
    table: pd.DataFrame
    """`word`, then `sound` and `picture` if any item has one, then the variables."""
    reading: Reading

    @property
    def sounds(self) -> float:
        """The share that have one."""
        return float(self.table[SOUND].ne("").mean()) if SOUND in self.table else 0

    def told(self) -> str:
        words, variables = self.table["word"].tolist(), variables_in(self.table)
        said = [f"{counted(len(words), 'item')}: {listed(words, 4)}."]
        said += [f"{self.table[k].ne('').sum():,} with a {k}." for k in MEDIA if k in self.table]
        said += [f"Variables: {listed(variables, 10)}."] * bool(variables)
        return " ".join(said + self.reading.notes)


def read_items(path: File) -> Items:
    """From CSV, TSV, XLSX or text."""
    file = table_file(path)
    head, sheet = word_sheet(file, file.columns.get("item"), known=KNOWN | {*MEDIA})
    with asking(sheet.reading):
        header, rows = header_of(chain(head, sheet), file, sheet.reading)
        body = {
            number: fitted(number, cells, len(header), file.name)
            for number, cells in islice(rows, 2 * limits.MAX_ITEMS)
            if len(header) == 1 or cells != header
        }
        if next(rows, None):
            raise _too_many(file.name)
        table = pd.DataFrame(list(body.values()), list(body), header, dtype=str)
        if len(header) == 1 and table[header[0]].str.contains(_BULLET).all():
            table = table.replace(_BULLET, "", regex=True)
        if table.size == 1 and str(table.iat[0, 0]).count(" ") > 1:
            raise SenseError(f"{file.name} is one line of text. Put each item on its own line.")
        return _checked(table, file, sheet.reading)


def items_of(given: pd.DataFrame | Iterable[str], name: str = "The list of items") -> Items:
    """From a table with the columns of an items file, or from words or file names."""
    table = given if isinstance(given, pd.DataFrame) else pd.DataFrame({"item": list(given)})
    table = table.astype(object).where(table.notna(), "").map(lambda cell: str(cell).strip())
    table = table.astype(str).set_axis(range(1, len(table) + 1))
    return _checked(table, TableFile(name), Reading(name))


def _checked(table: pd.DataFrame, file: TableFile, reading: Reading) -> Items:
    name, notes = file.name, reading.notes
    table = _with_words(_in_roles(_filled(table, name), file, reading))
    words = table["word"].rename("item")
    refuse(name, words, words == "", "is empty, and the row names no sound or picture.")
    check_names(words, name)
    for kind in {*MEDIA} & {*table}:
        refuse(name, table[kind], table[kind].str.len() > 255, "is over 255 characters.")
    if (again := table.duplicated()).any():
        repeated = listed(words[again].unique().tolist(), 10)
        notes.append(f"Listed more than once, and kept once: {repeated}.")
        reading.leave_out(again.sum(), "that repeat an item", harmless=True)
        table, words = table[~again], words[~again]
    why = "is listed above with other values. Give each row an item of its own, such as ba-male."
    refuse(name, words, words.duplicated(), why)
    if len(table) > limits.MAX_ITEMS:
        raise _too_many(name)
    note_case_twins(words, notes)
    for column in variables_in(table):
        table[column] = variable(table[column], name, notes)
        if lacking := table[column].isna().sum():
            notes.append(f"{column} is empty for {lacking:,} of {counted(len(table), 'item')}.")
    refuse(name, words, _summaries(table), "sums up the rows above it. Remove that row.")
    reading.unit = "items"
    return Items(table.reset_index(drop=True), reading.done(len(table)))


def check_names(cells: pd.Series, file: str) -> None:
    names, limit = cells.drop_duplicates().astype(str), limits.MAX_WORD_LENGTH
    refuse(file, names, names.str.len() > limit, f"is over {limit} characters.")
    separators = "holds a | or a line break, which separate answers in Qualtrics' files."
    refuse(file, names, names.str.contains(r"[|\n\r]"), separators)


def note_case_twins(words: pd.Series, notes: list[str]) -> None:
    """`Polish` is not `polish`, nor `Sip` `sip` in a phonetic alphabet. But it may be a slip."""
    words = words.drop_duplicates()
    if twins := sorted(words[words.str.lower().duplicated(keep=False)], key=str.lower):
        notes.append(f"These differ only in capitals, and are all kept: {listed(twins, 10)}.")


def _summaries(table: pd.DataFrame) -> pd.Series:
    """`total` and `mean` are words too, so a number beside them must bear the name out."""
    values, names = table.select_dtypes("number"), table["word"].map(name_key)
    sums, means = names.isin(_SUMS), names.isin(_MEANS)
    above = values[~(sums | means)].reindex(table.index).expanding(3)
    summed = np.isclose(values, above.sum(), 1e-4) & values.gt(above.max())
    averaged = np.isclose(values, above.mean(), 0, 0.005) & values.mod(1).gt(0) & above.std().gt(0)
    return (sums & summed.any(axis=1)) | ((sums | means) & averaged.any(axis=1))


def _filled(table: pd.DataFrame, name: str) -> pd.DataFrame:
    table = table.rename(columns=lambda column: str(column).strip())
    table = table.loc[:, table.ne("").any().to_numpy() & (table.columns != "")]
    if len(twice := table.columns[table.columns.map(str.casefold).duplicated()]):
        raise named_twice(name, twice[0])
    if table.empty:
        raise SenseError(f"{name} has no items.")
    return table[table.ne("").any(axis="columns")]


def _in_roles(table: pd.DataFrame, file: TableFile, reading: Reading) -> pd.DataFrame:
    """Columns named for their roles. A variable with a name of ours is named anew."""
    roles = roles_in(table, file)
    reading.columns = [Column(name, roles.get(name, "variable")) for name in table]
    renamed = {n: f"item_{n}" for n in table if n not in roles and name_key(n) in _TAKEN}
    for old, new in renamed.items():
        if new in table:
            raise SenseError(f"{file.name} cannot have both {old} and {new}. Rename one.")
    reading.notes += [f"The column {a} is kept as the variable {b}." for a, b in renamed.items()]
    return table.rename(columns=roles | renamed)


def _with_words(table: pd.DataFrame) -> pd.DataFrame:
    """An item without a word is named after its file."""
    words = table.pop("item") if "item" in table else pd.Series("", table.index, str)
    if not {*MEDIA} & {*table} and (kinds := words.map(kind_of)).ne("").all():
        table = table.assign(**{kind: words.where(kinds == kind, "") for kind in kinds.unique()})
        words = pd.Series("", table.index, str)
    media, written = [kind for kind in MEDIA if kind in table], {*words, ""}
    for kind in media:
        words = words.where(words != "", table[kind])
    short = words.where(words.isin(written), words.map(_stem))
    if short.nunique() == words.nunique() and not short[~words.isin(written)].str.isdigit().any():
        words = short
    return table.assign(word=words)[["word", *media, *variables_in(table)]]


def _stem(file: str) -> str:
    return PurePosixPath(file.replace("\\", "/")).stem


def _too_many(name: str) -> SenseError:
    return SenseError(f"{name} is over the limit of {limits.MAX_ITEMS:,} items.")

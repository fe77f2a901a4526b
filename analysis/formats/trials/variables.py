"""What a table's other columns, or a file of items, say about the items."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from analysis.formats.cells import typed
from analysis.formats.trials.roles import Layout
from analysis.formats.trials.table import note_unused
from analysis.stats.groups import differs, firsts, groups_of
from predictor.sense.composing.items import read_items
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Column, Reading
from predictor.sense.files.roles import File
from predictor.sense.files.tables import name_key
from predictor.sense.media.kinds import SUFFIXES
from predictor.sense.media.matching import stem
from predictor.sense.questions.design import FORMAT_COLUMNS, MEDIA, ROLES, units_in
from predictor.sense.wording import counted, listed

ABOUT_ITEMS = ("prompt", "role", "rating", *MEDIA)
"""Roles whose column, if it does not fit them, is treated like any other."""
_RESERVED = {name_key(name) for name in [*FORMAT_COLUMNS, "item"]}


class Spread(NamedTuple):
    """An element for each option of each answer."""

    answer: np.ndarray
    row: np.ndarray
    """A place in the design."""
    person: np.ndarray

    @classmethod
    def of(cls, design: pd.DataFrame, question: np.ndarray, person: np.ndarray) -> Self:
        asked = pd.factorize(design["question"])[0]
        sizes = np.bincount(asked)[question]
        answer = np.arange(len(question)).repeat(sizes)
        option = np.arange(len(answer)) - (np.cumsum(sizes) - sizes)[answer]
        return cls(answer, firsts(asked)[question][answer] + option, person[answer])


def add_variables(
    design: pd.DataFrame, others: pd.DataFrame, spread: Spread, layout: Layout, reading: Reading
) -> pd.DataFrame:
    """The columns that are constant within an item, or within a cue, and a word on the rest."""
    within = {key: pd.factorize(design[key])[0][spread.row] for key in ("word", "cue", "question")}
    within |= {"unit": units_in(design)[0][spread.row], "person": spread.person}
    shared = groups_of(within["word"], spread.person).max() > within["word"].max()
    roles = {names[0]: role for role, names in layout.columns.items() if role in ABOUT_ITEMS}
    left_out: dict[str, list[str]] = {}
    reading.columns = [each for each in reading.columns if each.role not in ABOUT_ITEMS]
    for name in others:
        codes = others[name].cat.codes.to_numpy()[spread.answer]
        steady = {key for key, groups in within.items() if not differs(codes, groups).any()}
        written = others[name].iloc[spread.answer[firsts(spread.row)]]
        cells = written.set_axis(design.index)
        if others[name].eq("").all():
            left_out.setdefault("empty", []).append(name)
        elif fitted := _in_role(roles.get(name), cells.astype(str), steady, layout):
            design = design.assign(**fitted)
            reading.columns.append(Column(name, roles[name]))
        elif roles.get(name) in layout.settled:
            raise SenseError(
                f"The column {name} cannot be the {roles[name]}: it varies within an item, "
                "or its values are not of that kind.",
                "column",
            )
        elif others[name].nunique() == 1:  # such as the program's version
            left_out.setdefault("the same in every row", []).append(name)
        elif steady & {"word", "cue"} and (shared or "person" not in steady):
            values = typed(written, reading.file, reading.notes).set_axis(design.index)
            design[f"item_{name}" if name_key(name) in _RESERVED else name] = values
            reading.columns.append(Column(name, "variable"))
        else:
            why = "about people" if "person" in steady else "varying within an item"
            left_out.setdefault(why, []).append(name)
            if "person" not in steady:
                _note_slips(others[name].iloc[spread.answer], within["word"], reading)
    note_unused(reading, left_out)
    for kind, suffixes in SUFFIXES.items():
        for key, column in ("word", kind), ("cue", f"cue_{kind}"):
            files = design[key].str.lower().str.endswith(suffixes)
            if column not in design and files.any():
                design[column] = design[key].where(files, "")
    unused = [name for name, usual in (("cue", ""), ("picks", 1)) if design[name].eq(usual).all()]
    return design.drop(columns=unused)


def _note_slips(cells: pd.Series, item: np.ndarray, reading: Reading) -> None:
    """A typing error or two should not cost a variable without her knowing where they are."""
    odd = pd.unique(item[differs(cells, item)])
    if 0 < len(odd) <= np.count_nonzero(np.bincount(item) > 1) / 10:
        own = cells[item == odd[0]].drop_duplicates()
        reading.notes.append(
            f"{cells.name} would be a variable, but it varies within {counted(len(odd), 'item')}, "
            f"as in rows {own.index[0]} and {own.index[1]}."
        )


def _in_role(
    role: str | None, cells: pd.Series, steady: set[str], layout: Layout
) -> dict[str, pd.Series]:
    """The design's column that these cells make, if they fit the role."""
    if role == "prompt" and "question" in steady:
        return {role: cells}
    if role in MEDIA:
        key, column = ("cue", f"cue_{role}") if layout.task.relative else ("word", role)
        named = role in layout.settled or cells.str.lower().str.endswith(SUFFIXES[role]).any()
        return {column: cells} if named and key in steady else {}
    if "unit" not in steady or layout.task.relative:
        return {}
    if role == "role" and cells.str.lower().isin([*ROLES, ""]).all():
        return {role: cells.str.lower()}
    if role == "rating" and (values := typed(cells)).dtype.kind in "if":
        return {role: values.astype(float)} if values.dropna().between(0, 1).all() else {}
    return {}


def add_items(design: pd.DataFrame, path: File, notes: list[str]) -> pd.DataFrame:
    """The file's sounds, pictures and variables, in the place of any that have their names."""
    table, file = read_items(path).table.set_index("word"), Path(path).name
    loose = pd.Series(table.index, table.index.map(_loosely))
    spelled = loose[~loose.index.duplicated(keep=False)].to_dict()
    found = {
        key: design[key].map(lambda w: w if w in table.index else spelled.get(_loosely(w)))
        for key in design.filter(["word", "cue"])
    }
    # Where the same few options follow every cue, it is the cues that have variables.
    described = found["word"].fillna(found["cue"]) if "cue" in found else found["word"]
    if described.isna().all():
        raise SenseError(f"{file} lists none of the items that were judged.", "items")
    if lacking := design["word"][described.isna()].unique().tolist():
        notes.append(f"{file} lacks {counted(len(lacking), 'item')}: {listed(lacking, 10)}.")
    if spare := len(table.index.difference(pd.concat(found.values()).dropna().unique())):
        notes.append(f"Items in {file} that nobody judged, left out: {spare:,}.")
    for name in table:
        if name not in MEDIA:
            design = design.drop(columns=[c for c in design if c.casefold() == name.casefold()])
            design[name] = described.map(table[name])
            continue
        for key, words in found.items():
            column = name if key == "word" else f"cue_{name}"
            if words.notna().any():
                files = words.map(table[name].replace("", None))
                design[column] = files.fillna(design.get(column, ""))
    return design


def _loosely(word: str) -> str:
    """`Dam.wav` is `dam`."""
    return stem(word).casefold()

"""From cells of text to a design that people can answer. A fault is named by its row and column."""

from typing import Any

import pandas as pd

from analysis.formats.cells import per_value, typed, whole_numbers
from predictor.sense import limits
from predictor.sense.composing.asking import STANDARD
from predictor.sense.composing.items import check_names, note_case_twins
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key
from predictor.sense.files.values import numbers, refuse
from predictor.sense.questions import CHOOSE, TASKS, Scale, Task
from predictor.sense.questions.design import (
    CUE_MEDIA,
    DESIGN_COLUMNS,
    FORMAT_COLUMNS,
    MEDIA,
    QUESTION_COLUMNS,
    ROLES,
    TASK_COLUMNS,
    aim_of,
    has_roles,
    is_target,
    labels_in,
    picks_in,
    task_columns,
    variables_in,
)
from predictor.sense.wording import counted, listed

_LONGEST_FILE_NAME = 255


def checked_design(cells: pd.DataFrame, file: str, notes: list[str]) -> pd.DataFrame:
    """`cells` has the format's names for its columns, and the file's row numbers as its index."""
    used = [name for name in cells if cells[name].ne("").any()]
    if empty := variables_in(name for name in cells if name not in used):
        notes.append(f"Empty columns, left out: {listed(empty, 20)}.")
    own = [name for name in FORMAT_COLUMNS if name in DESIGN_COLUMNS or name in used]
    table = cells.reindex(columns=own + variables_in(used), fill_value="")
    for name in "question", "modality", "word":
        refuse(file, table[name], table[name] == "", "is empty. Every row needs its own value.")
    for name in table.filter(["question", "modality", "word", "cue"]):
        check_names(table[name], file)
    tags = table["question"] = _first_spelling(table["question"], table["question"].str.casefold())
    if tags.nunique() > limits.MAX_QUESTIONS:
        raise SenseError(f"{file} is over the limit of {limits.MAX_QUESTIONS:,} questions.")
    table["modality"] = dimensions_in(table["modality"], file)
    table["role"] = table["role"].str.lower()
    refuse(file, table["role"], ~table["role"].isin([*ROLES, ""]), "must be target or distractor.")
    table["rating"] = ratings_in(table["rating"], file)
    twice = table.duplicated(["question", "word"])
    refuse(file, table["word"], twice, "is in its question twice.")
    shared = ["modality", "prompt", *QUESTION_COLUMNS, *CUE_MEDIA]
    for name in table.filter([*shared, *aim_of(table).columns]):
        table[name] = _one_each(
            table[name], tags, file, "differs from the first row of its question."
        )
    _check_media(table, file)
    task = _task(table, file, notes)
    table = table.assign(**task_columns(task))
    _check_questions(table, task, file, notes)
    variables = variables_in(table)
    table = table.assign(**{name: typed(table[name], file, notes) for name in variables})
    if 0 < (unrated := table["rating"].isna().sum()) < len(table):
        notes.append(f"Rows without a rating: {unrated:,}.")
    note_case_twins(table["word"], notes)
    order = pd.Series(pd.factorize(tags)[0]).sort_values(kind="stable").index
    columns = [name for name in FORMAT_COLUMNS if name in table] + variables
    return table.iloc[order][columns].reset_index(drop=True)


def dimensions_in(cells: pd.Series, file: str) -> pd.Series:
    """`Foot/leg` is `foot_leg`, and any other is spelled as it first was."""

    def read(names: pd.Series) -> pd.Series:
        keys = names.map(lambda name: name_key(name) or name)
        if keys.nunique() > limits.MAX_DIMENSIONS:
            raise SenseError(f"{file} is over the limit of {limits.MAX_DIMENSIONS} dimensions.")
        return keys.map(STANDARD.get).fillna(_first_spelling(names, keys)).astype(str)

    return per_value(cells, read)


def ratings_in(cells: pd.Series, file: str) -> pd.Series:
    def read(cells: pd.Series) -> pd.Series:
        values = numbers(cells, file)
        outside = "is outside 0 to 1. Divide ratings by the top of their scale."
        refuse(file, cells, (values < 0) | (values > 1), outside)
        return values

    return per_value(cells, read)


def _first_spelling(names: pd.Series, keys: pd.Series) -> pd.Series:
    return names.groupby(keys, sort=False).transform("first")


def _one_each(cells: pd.Series, groups: Any, file: str, reason: str) -> pd.Series:
    """A value that a group shares need be written only once."""
    first = _first_spelling(cells.replace("", None), groups).fillna("")
    other = cells[(cells != "") & (cells != first)]
    loosely = other.str.casefold().str.split() != first[other.index].str.casefold().str.split()
    refuse(file, cells, loosely, reason)
    return first


def _check_media(table: pd.DataFrame, file: str) -> None:
    for kind, cues in zip(MEDIA, CUE_MEDIA, strict=True):
        pairs = [(name, key) for name, key in ((kind, "word"), (cues, "cue")) if name in table]
        known: dict[str, str] = {}
        for name, key in pairs:
            refuse(file, table[name], table[name].str.len() > _LONGEST_FILE_NAME, "is too long.")
            reason = f"is a second {kind} for its {key}. Give each file an item of its own."
            files = table[name] = _one_each(table[name], table[key], file, reason)
            second = [
                known.get(word) not in (None, "", own)
                for word, own in zip(table[key], files, strict=True)
            ]
            refuse(file, files, (files != "") & pd.Series(second, table.index), reason)
            known = dict(zip(table[key], files, strict=True))


def _task(table: pd.DataFrame, file: str, notes: list[str]) -> Task:
    """Takes its columns out of the table. The ends of a scale say that it is one."""
    given: dict[str, Any] = {}
    for name in table.filter(TASK_COLUMNS):
        cells = table.pop(name)
        cells = cells[cells != ""].drop_duplicates()
        if name == "task":
            values = cells.map(name_key).map({name_key(task): task for task in TASKS})
            refuse(file, cells, values.isna(), f"must be one of {', '.join(TASKS)}.")
        else:
            values = whole_numbers(cells, file, -(10**6), 10**6).fillna(0).astype(int)
        refuse(
            file, cells, values != values.iloc[0], "differs from the first row. A study has one."
        )
        given[name] = values.tolist()[0]
    kind = TASKS[given.pop("task", Scale.name if given else CHOOSE.name)]
    settings = kind().settings
    if stray := [name for name in given if name not in settings]:
        raise SenseError(f"{file} has {stray[0]}, which means nothing for the task {kind.name}.")
    if lacking := [f"{name} {value}" for name, value in settings.items() if name not in given]:
        notes.append(f"The file does not give them, so these were assumed: {', '.join(lacking)}.")
    return kind(**given)


def _check_questions(table: pd.DataFrame, task: Task, file: str, notes: list[str]) -> None:
    tags = table["question"]
    targets = is_target(table).groupby(tags).transform("sum")
    size = tags.groupby(tags).transform("size")
    refuse(file, tags, size > limits.MAX_OPTIONS, f"has over {limits.MAX_OPTIONS} items.")
    if "picks" in table:
        given = whole_numbers(table["picks"], file, 1, limits.MAX_OPTIONS)
        table["picks"] = given.fillna(targets.clip(lower=1)).astype(int)
    elif has_roles(table) and task.relative and (bare := tags[targets == 0].nunique()):
        notes.append(f"There is no target in {counted(bare, 'question')}.")
    shapes = pd.DataFrame(
        {"size": size, "picks": tags.map(picks_in(table)), "labels": table.get("labels", "")}
    )
    for row, options, picks, labels in shapes.drop_duplicates().itertuples():
        if flaw := task.flaw(options, picks, labels_in(labels)):
            alone = task.relative and size.max() == 1
            lone = " For ratings, add a column task that says scale." if alone else ""
            refuse(file, tags, pd.Series(True, [row]), flaw + lone)

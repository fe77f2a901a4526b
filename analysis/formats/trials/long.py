"""Our own long export, which has a row for each option of each answer."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from analysis.formats.cells import whole_numbers
from analysis.formats.design_rules import checked_design
from analysis.formats.trials import long_names
from analysis.formats.trials.table import Trials, milliseconds, note_unused, people_in, truths
from analysis.stats.groups import differs, firsts, groups_of
from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading
from predictor.sense.files.tables import name_key
from predictor.sense.files.values import refuse
from predictor.sense.questions import TASKS
from predictor.sense.questions.design import FORMAT_COLUMNS, TASK_COLUMNS, task_of

NAMES = {name_key(name): name for name in [*long_names.OWN, *FORMAT_COLUMNS]}
_LARGEST = 2**31 - 1


def is_long(columns: Iterable[str]) -> bool:
    names = {NAMES.get(name_key(column)) for column in columns}
    marked = any(task.column in names for task in TASKS.values())
    return marked and names >= {"response_id", "question", "modality", "word", "included"}


def read_long(cells: pd.DataFrame, scale: Sequence[float] | None, reading: Reading) -> Trials:
    file, reading.names = reading.file, []
    reading.notes.append("Its columns are those of sense-study's own long table.")
    cells = cells.rename(columns=lambda name: NAMES.get(name_key(name), name))
    # The table has their answers, and not their wording.
    background = {
        name: f"Background question {found[1]}"
        for name in cells
        if (found := long_names.BACKGROUND.fullmatch(name_key(name)))
    }
    person, people = _people(cells, background, file)
    design, row = _design(cells.drop(columns=list(background)), scale, reading)
    task, asked = task_of(design), pd.factorize(design["question"])[0]
    if task.column not in cells:
        raise SenseError(
            f"{file} lacks the column {task.column}, which the task {task.name} needs."
        )
    mark = whole_numbers(cells[task.column], file, task.marks[0], task.marks[-1])
    refuse(file, cells[task.column], mark.isna(), "is empty. Remove all of that answer's rows.")
    trial, place = (_counts(cells, name, file) for name in ("trial", "position"))

    answer = groups_of(person, asked[row], trial)
    first, option = firsts(answer), row - firsts(asked)[asked[row]]
    question, sizes = asked[row[first]], np.bincount(asked)
    again = pd.Series(groups_of(answer, option), cells.index).duplicated()
    refuse(file, cells["word"], again, "is listed again for the same person, question and trial.")
    partial = pd.Series(np.bincount(answer) != sizes[question], cells.index[first])
    refuse(file, cells["question"], partial, "lacks the rows of some options in this answer.")
    marks, places = np.zeros((2, len(first), sizes.max()), np.int32)
    marks[answer, option], places[answer, option] = mark.to_numpy(), place
    places[np.count_nonzero(places, axis=1) != sizes[question]] = 0
    times = milliseconds(cells.get("response_ms"), len(cells), file)[first]
    rows = cells.index.to_numpy()[first]
    arrays = rows, person[first], question, marks, places, times, trial[first]
    return Trials(design, people, *arrays, list(background.values()))


def _counts(cells: pd.DataFrame, name: str, file: str, most: int = _LARGEST) -> np.ndarray:
    """With 0 where there is none."""
    if name not in cells:
        return np.zeros(len(cells), int)
    return whole_numbers(cells[name], file, 0, most).fillna(0).to_numpy(int)


def _people(
    cells: pd.DataFrame, background: dict[str, str], file: str
) -> tuple[np.ndarray, pd.DataFrame]:
    person, people = people_in(cells["response_id"], cells.get("simulated"), file)
    own = cells.filter([*long_names.ABOUT_PERSON, *background])
    for name in own:
        wrong = pd.Series(differs(own[name], person), own.index)
        refuse(file, own[name], wrong, "differs from this person's first row.")
    own = own.iloc[firsts(person)]
    for name in own.filter(["finished", "beyond_quota", "flag_speeding", "flag_same_positions"]):
        people[name] = truths(own[name], file).to_numpy()
    people["failed_checks"] = _counts(own, "failed_checks", file, limits.MAX_ANSWERS_EACH)
    if "duration_seconds" in own:
        seconds = whole_numbers(own["duration_seconds"], file, 0, _LARGEST)
        people["duration_seconds"] = seconds.astype("Int64").to_numpy(object, na_value=None)
    people["background"] = [
        {asked: cell for asked, cell in zip(background.values(), row, strict=True) if cell}
        for row in own[list(background)].to_numpy(object).tolist()
    ]
    # `included` has the last word, as it has in a notebook and in the R script.
    included = truths(own["included"], file).to_numpy()
    reasons = own.get("excluded_reason", pd.Series("", own.index)).astype(str).replace("NA", "")
    people["excluded_reason"] = np.where(included, "", reasons.str[:300])
    people["finished"] |= included
    people["beyond_quota"] = people.get("beyond_quota", False) & ~included
    untold = people["finished"] & ~people["beyond_quota"] & people["excluded_reason"].eq("")
    people.loc[untold & ~included, "excluded_reason"] = "Not included in the imported file"
    return person, people


def _design(
    cells: pd.DataFrame, scale: Sequence[float] | None, reading: Reading
) -> tuple[pd.DataFrame, np.ndarray]:
    """The design, and each row's place in it."""
    file, option = reading.file, groups_of(cells["question"], cells["word"])
    about = [name for name in cells if name not in long_names.OWN]
    varying = {name: pd.Series(differs(cells[name], option), cells.index) for name in about}
    for name in cells.filter(FORMAT_COLUMNS):
        refuse(file, cells[name], varying[name], "differs from an earlier row of this option.")
    kept = [name for name in about if not varying[name].any()]
    unused = [name for name in cells.filter(long_names.NOT_STORED) if cells[name].ne("").any()]
    varied = [name for name in about if name not in kept]
    note_unused(reading, {"about people": unused, "varying within an item": varied})

    first = firsts(option)
    first = first[_counts(cells.iloc[first], "design_row", file).argsort(kind="stable")]
    table = cells.iloc[first][kept].astype(str).rename(columns=long_names.variable_in)
    if "task" not in table:
        table["task"] = next(name for name, task in TASKS.items() if task.column in cells)
    if scale:
        table[TASK_COLUMNS[1:]] = list(map(str, scale))
    design = checked_design(table, file, reading.notes)
    grouped = pd.factorize(table["question"].str.casefold())[0].argsort(kind="stable")
    return design, option[first[grouped]].argsort()[option]

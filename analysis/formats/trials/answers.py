"""What each row of a table showed, and the marks that it gave."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.formats.cells import per_value
from analysis.formats.trials.roles import Layout, needs
from predictor.sense import limits
from predictor.sense.composing.items import check_names
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading, names_shown
from predictor.sense.files.tables import name_key
from predictor.sense.files.values import NO_NUMBER, numbers, refuse
from predictor.sense.questions import Task

_USUAL_SCALES = [
    *((1, high) for high in (4, 5, 6, 7, 9, 10, 100)),
    *((0, high) for high in (1, 4, 5, 6, 10, 100)),
    *((-high, high) for high in (2, 3, 4, 5, 50, 100)),
]
_ENOUGH_RATINGS = 30
"""Among so many, an end that stands apart is more likely a code, as 9 is beside 1 to 7."""


class Shown(NamedTuple):
    """Only the rows that hold an answer."""

    task: Task
    rows: pd.Index
    words: np.ndarray
    """A column for each option, with "" for a gap."""
    marks: np.ndarray


def shown_in(
    cells: pd.DataFrame, layout: Layout, scale: Sequence[float] | None, reading: Reading
) -> Shown:
    cells = _with_items(cells, layout, reading)
    if not layout.task.relative:
        return _rated(cells, layout, scale, reading)
    if scale:
        raise SenseError(f"{reading.file} holds choices, which have no scale.", "scale")
    return _picked(cells, layout, reading)


def _with_items(cells: pd.DataFrame, layout: Layout, reading: Reading) -> pd.DataFrame:
    """jsPsych logs the key or button that ends an instruction in the column of the answers."""
    shown, *answers = (cells[layout.columns[role]] for role in needs(layout.task))
    if len(answers) > 1:  # the best and the worst are items themselves
        return cells
    stray = shown.eq("").all(axis="columns").to_numpy() & ~_blanks(answers[0], set()).all(axis=1)
    if stray.all():
        raise SenseError(f"No row of {reading.file} names an item.", "column")
    reading.leave_out(stray.sum(), "with an answer but no item")
    return cells[~stray]


def _rated(
    cells: pd.DataFrame, layout: Layout, scale: Sequence[float] | None, reading: Reading
) -> Shown:
    file = reading.file
    items, given = (cells[layout.columns[role][0]] for role in ("item", layout.task.column))
    points = per_value(given, lambda cells: numbers(cells, file))
    answered = _answered(points.notna().to_numpy(), reading)
    rows = cells.index[answered & ~_instructions(items, points, reading)]
    items, points = items[rows], points[rows]
    check_names(items, file)
    fraction = "is not a whole number. Multiply a slider's values, to run from 0 to 100, say."
    refuse(file, given, points % 1 > 0, fraction)
    if scale and any(end % 1 for end in scale):
        raise SenseError("The ends of the scale must be whole numbers.", "scale")
    low, high = map(int, scale or (points.min(), points.max()))
    if not scale:
        if doubt := _doubt(points, low, high):
            raise SenseError(
                f"The ratings in {file} run from {low:,} to {high:,}, {doubt}. "
                "Give the scale's ends, and empty any cell that holds a code for a missing answer.",
                "scale",
            )
        reading.notes.append(f"The scale was taken to run from {low} to {high}, as the ratings do.")
    task = layout.task(**dict(zip(layout.task().settings, (low, high), strict=True)))
    next(each for each in reading.columns if each.name == given.name).scale = low, high
    outside = f"is outside the scale {low} to {high}. If it means no answer, empty the cell."
    refuse(file, given, ~points.between(low, high), outside)
    return Shown(task, rows, items.to_numpy(object)[:, None], points.to_numpy(int)[:, None])


def _doubt(points: pd.Series, low: int, high: int) -> str:
    """Why the lowest and highest rating may not be the scale's ends."""
    if (low, high) not in _USUAL_SCALES:
        return "which is no usual scale"
    unused = {low + 1, high - 1} - set(points.unique())
    telling = high - low <= 10 and len(points) >= _ENOUGH_RATINGS
    return f"but none is {max(unused)}" if unused and telling else ""


def _instructions(items: pd.Series, points: pd.Series, reading: Reading) -> np.ndarray:
    """jsPsych also logs an instruction as a stimulus, and its one button as the answer 0."""
    highest = points.abs().groupby(items, observed=True).max().dropna()
    names = highest.index.astype(str)
    phrases = names.str.replace("<[^>]*>", " ", regex=True).str.strip().str.contains(" ")
    texts = names[phrases & (highest == 0).to_numpy()]
    if texts.empty or np.count_nonzero(phrases) > len(texts) or phrases.all():
        return np.zeros(len(items), bool)
    reading.notes.append(f"Read as an instruction, and not as an item: {names_shown([*texts])}.")
    rows = (items.isin(texts) & points.notna()).to_numpy()
    reading.leave_out(rows.sum(), "that answer an instruction", harmless=True)
    return rows


def _picked(cells: pd.DataFrame, layout: Layout, reading: Reading) -> Shown:
    file, task, names = reading.file, layout.task(), layout.columns["option"]
    if len(names) > limits.MAX_OPTIONS:
        raise SenseError(f"{file} is over the limit of {limits.MAX_OPTIONS} options.")
    for name in names:
        check_names(cells[name], file)
    words = _without_gaps(cells[names].to_numpy(object), reading)
    items = set(pd.unique(words.ravel())) - {""}
    picks = {name: mark for role, mark in task.controls.items() for name in layout.columns[role]}
    blank = _blanks(cells[list(picks)], items)
    answered = _answered(blank.sum(axis=1) < len(picks), reading)
    if len(task.controls) > 1:
        reading.leave_out((half := answered & blank.any(axis=1)).sum(), "half answered")
        answered = _some(answered & ~half, file)
    given = cells[list(picks)].astype(str).mask(blank, "")[answered]
    words = words[answered]
    pointed = _pointers(given, names, items, reading)
    if not pointed and len(task.controls) > 1 and _others_only(given, words, items):
        reading.notes.append("The options are those picked, and the others in the option columns.")
        for name in picks:
            check_names(given[name], file)
        words = np.hstack([words, given.to_numpy(object)])
    marks = np.zeros(words.shape, int)
    for name, mark in picks.items():
        places = [
            _places(cell, row, pointed)
            for cell, row in zip(given[name].tolist(), words.tolist(), strict=True)
        ]
        unknown = pd.Series([-1 in each for each in places], given.index)
        refuse(file, given[name], unknown, "is not one of its row's options.")
        rows = np.arange(len(words)).repeat([len(each) for each in places])
        at = rows, np.fromiter((place for each in places for place in each), int)
        refuse(file, given[name], pd.Series(marks[at] != 0, given.index[rows]), "is picked twice.")
        marks[at] = mark
    return Shown(task, given.index, words, marks)


def _answered(kept: np.ndarray, reading: Reading) -> np.ndarray:
    """Many programs also write a row for each instruction and pause."""
    reading.leave_out((~kept).sum(), "without an answer", harmless=True)
    return _some(kept, reading.file)


def _some(kept: np.ndarray, file: str) -> np.ndarray:
    if not kept.any():
        raise SenseError(f"No row of {file} holds a whole answer.", "column")
    return kept


def _without_gaps(words: np.ndarray, reading: Reading) -> np.ndarray:
    """R writes NA for an option that a smaller set lacks. Before another option it is a word."""
    gaps = words == "NA"
    before_another = gaps[:, :-1] & ~gaps[:, 1:] & (words[:, 1:] != "")
    if gaps.any() and not before_another.any():
        reading.notes.append("NA among the options was read as no option.")
        return np.where(gaps, "", words)
    return words


def _blanks(given: pd.DataFrame, items: set[str]) -> np.ndarray:
    """`null` is no answer, unless it is one of the items."""
    keys = {*NO_NUMBER} - {item.lower() for item in items}
    return np.transpose([per_value(given[n], lambda c: c.str.lower().isin(keys)) for n in given])


def _pointers(
    given: pd.DataFrame, names: list[str], items: set[str], reading: Reading
) -> dict[str, int]:
    """Each answer's column, if answers name or number the options' columns and not the items."""
    values = set(pd.unique(given.to_numpy(object).ravel())) - {""}
    if values & items:
        return {}
    keys = [name_key(name) for name in names]
    if all(name_key(value) in keys for value in values):
        reading.notes.append("The answers are the names of the options' columns.")
        return {value: keys.index(name_key(value)) for value in values}
    counts = {value: value.removesuffix(".0") for value in values}
    if not {*counts.values()} <= {*map(str, range(len(names) + 1))}:
        return {}
    from_zero = "0" in counts.values()
    if from_zero == (str(len(names)) in counts.values()):
        raise SenseError(
            f"The answers in {reading.file} are numbers, and it is not clear whether the first "
            "option is 0 or 1. Write the chosen items, or the names of their columns, instead."
        )
    first = f"{int(not from_zero)} for {names[0]}"
    reading.notes.append(f"The answers are the options' numbers, with {first}.")
    return {value: int(count) - (not from_zero) for value, count in counts.items()}


def _others_only(given: pd.DataFrame, words: np.ndarray, items: set[str]) -> bool:
    """As most rows have it, so that a typing error in one is refused and adds no item."""
    picked = given.to_numpy(object)
    values = set(pd.unique(picked.ravel()))
    if values.isdisjoint(items) and len(values) <= words.shape[1] < len(items):
        return False  # labels, such as A to D
    rows = zip(picked[:1000, 0], words[:1000].tolist(), strict=True)
    return bool(np.mean([-1 in _places(cell, row, {}) for cell, row in rows]) > 0.5)


def _places(cell: str, options: list[str], pointed: dict[str, int]) -> list[int]:
    """Of the options that a cell names, with -1 for one that is not there."""
    if not cell:
        return []
    if pointed:
        return [pointed[cell] if options[pointed[cell]] else -1]
    if cell in options:
        return [options.index(cell)]
    loosely = [option.casefold() for option in options]
    if loosely.count(cell.casefold()) == 1:
        return [loosely.index(cell.casefold())]
    for separator in "|;,":
        if len(parts := {part.strip() for part in cell.split(separator)}) > 1:
            return [place for part in parts for place in _places(part, options, {})]
    return [-1]

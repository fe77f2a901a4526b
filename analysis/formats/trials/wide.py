"""A table with one row for each answer, as other programs write it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from analysis.formats.cells import per_value, typed
from analysis.formats.design_rules import dimensions_in
from analysis.formats.trials.answers import Shown, shown_in
from analysis.formats.trials.roles import Layout
from analysis.formats.trials.table import Trials, milliseconds, people_in
from analysis.formats.trials.variables import ABOUT_ITEMS, Spread, add_variables
from analysis.stats.groups import differs, groups_of
from predictor.sense import limits
from predictor.sense.composing.items import check_names, note_case_twins
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading
from predictor.sense.files.tables import name_key
from predictor.sense.files.values import refuse
from predictor.sense.questions.design import task_columns

_TOO_QUICK_MS = 60
"""Nobody judges a word so quickly: such times are seconds, as PsychoPy writes them."""
_MAY_BE_ASKED = {"question", "prompt", "scale", "attribute", "trait", "property", "feature"}
_MAY_BE_CUES = {"item", "word", "stimulus", "nonword", "target"}


def read_wide(
    cells: pd.DataFrame,
    layout: Layout,
    scale: Sequence[float] | None,
    dimension: str,
    reading: Reading,
) -> Trials:
    file, columns = reading.file, dict(layout.columns)
    if "trial" in columns and typed(cells[columns["trial"][0]]).dtype.kind not in "if":
        del columns["trial"]
        reading.columns = [each for each in reading.columns if each.role != "trial"]
    if "trial" in columns and (copies := cells.duplicated()).any():
        reading.leave_out(copies.sum(), "repeating a row, trial number and all", harmless=True)
        cells = cells[~copies]
    shown = shown_in(cells, layout, scale, reading)
    cells = cells.loc[shown.rows]
    given = {role: cells[names[0]] for role, names in columns.items()}
    person, people = people_in(given["participant"], given.get("simulated"), file)

    asked = given.get("dimension", pd.Series(dimension, cells.index, name="dimension"))
    cues = given.get("cue", pd.Series("", cells.index)).astype(str)
    refuse(file, asked, asked == "", "is empty. Every row needs its dimension.")
    for names in asked, cues:
        check_names(names, file)
    design, question, marks = _questions(shown, dimensions_in(asked, file), cues, file)

    taken = {name for role, names in columns.items() if role not in ABOUT_ITEMS for name in names}
    others = cells.drop(columns=list(taken))
    _ask_about_pooling(others, question, layout, file)
    note_case_twins(design["word"], reading.notes)
    design = add_variables(design, others, Spread.of(design, question, person), layout, reading)
    if repeats := len(person) - groups_of(person, question).max() - 1:
        reading.notes.append(
            f"Answers in which a person met a question again: {repeats:,}. They all count. "
            "If a column tells such questions apart, give it as the dimension or the cue."
        )

    trial = np.zeros(len(person), int)
    if "trial" in given:
        ranks = pd.factorize(typed(given["trial"]), sort=True)[0] + 1
        if ranks.all() and groups_of(person, ranks).max() + 1 == len(person):
            trial = ranks  # numbers that start again in each block give no order
    times = milliseconds(given.get("response_ms"), len(person), file)
    if pd.Series(times).median() < _TOO_QUICK_MS:
        times = milliseconds(given["response_ms"], len(person), file, unit=1000)
        reading.notes.append(f"The times in {given['response_ms'].name} were read as seconds.")
    rows, places = cells.index.to_numpy(), np.zeros_like(marks)
    return Trials(design, people, rows, person, question, marks, places, times, trial)


def _questions(
    shown: Shown, dimensions: pd.Series, cues: pd.Series, file: str
) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """The design, each row's question, and its marks in the order of the design.

    That is alphabetical, since a file's own order may give the answer away.
    """
    cells = pd.Series(shown.words.ravel())
    codes, words = pd.factorize(cells.mask(cells == ""), sort=True)
    codes = np.where(codes < 0, len(words), codes).reshape(shown.words.shape)
    order = codes.argsort(axis=1)
    codes, marks = (np.take_along_axis(each, order, 1) for each in (codes, shown.marks))
    there = codes < len(words)
    if len(twice := np.argwhere((codes[:, 1:] == codes[:, :-1]) & there[:, 1:])):
        row, at = twice[0]
        word = words[codes[row, at]]
        raise SenseError(f"{file}, row {shown.rows[row]}: {word!r} is among the options twice.")
    dimension = pd.factorize(dimensions)[0]
    keys = np.column_stack([dimension, pd.factorize(cues, sort=True)[0], codes])
    _, first, question = np.unique(keys, return_index=True, return_inverse=True, axis=0)
    if len(first) > limits.MAX_QUESTIONS:
        raise SenseError(
            f"{file} is over the limit of {limits.MAX_QUESTIONS:,} different questions."
        )
    sizes = there.sum(axis=1)
    picks = (marks == 1).sum(axis=1) if shown.task.relative else np.ones(len(marks), int)
    usual = np.zeros((len(first), picks.max() + 1), int)
    np.add.at(usual, (question, picks), 1)

    numbers = pd.Series(first).groupby(dimension[first]).cumcount() + 1
    asks = {
        "question": [f"Q{d + 1}.{n}" for d, n in zip(dimension[first], numbers, strict=True)],
        "modality": dimensions.to_numpy()[first],
        "prompt": "",
    }
    more = {"picks": usual.argmax(axis=1), "cue": cues.to_numpy()[first]}
    design = pd.DataFrame(asks | more).iloc[np.arange(len(first)).repeat(sizes[first])]
    design = design.assign(word=words[codes[first][there[first]]], role="", rating=np.nan)
    design = design.assign(**task_columns(shown.task)).reset_index(drop=True)
    return design, question, marks


def _ask_about_pooling(
    others: pd.DataFrame, question: np.ndarray, layout: Layout, file: str
) -> None:
    """Answers to different questions must not become one score."""
    if layout.settled & {"dimension", "cue"}:
        return
    for name in others:
        role = "cue" if name_key(name) in _MAY_BE_CUES and layout.task.relative else "dimension"
        telling = role == "cue" or name_key(name) in _MAY_BE_ASKED
        if not telling or role in layout.columns or typed(others[name]).dtype.kind in "if":
            continue
        if differs(per_value(others[name], lambda cells: cells.map(name_key)), question).any():
            raise SenseError(
                f"In {file}, the same items come with different values of {name}. If those are "
                f"different questions, say that this column is the {role}. "
                "If not, say that none is.",
                "column",
            )

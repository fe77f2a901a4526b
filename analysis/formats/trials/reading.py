"""Opening a table of trials."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from analysis.formats.cells import read_cells
from analysis.formats.trials.long import NAMES, is_long, read_long
from analysis.formats.trials.matching import onto
from analysis.formats.trials.roles import DEFAULT_DIMENSION, Told, is_known, layout_of, layouts
from analysis.formats.trials.table import Reading, Trials
from analysis.formats.trials.variables import add_items
from analysis.formats.trials.wide import read_wide
from analysis.stats.responses import Responses
from predictor.sense.composing.items import are_numbers
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key
from predictor.sense.progress import Progress, silent
from predictor.sense.questions.design import task_of


def read_trials(
    path: Path | str,
    columns: Mapping[str, str] | None = None,
    scale: Sequence[int] | None = None,
    items: Path | str | None = None,
    dimension: str = "",
) -> Responses:
    """The included people's answers in a table of trials, or in a `long` export.

    `columns` says which column has a role, as in `{"item": "Sound", "response": "Score"}`.
    `scale` is a rating scale's ends, `items` a file of the items' variables, and `dimension` what
    was judged, if no column says. How the file was read is printed on standard error.
    """
    told = Told(columns or {}, scale, dimension)
    cells = trial_cells(Path(path), told)
    trials, reading = trials_in(cells, Path(path).name, told, Path(items) if items else None)
    left_out = [f"Rows left out, {why}: {count:,}" for why, count in reading.left_out.items()]
    facts = [f"{name}: {fact}" for name, fact in reading.facts.items()]
    simulated = ["SIMULATED: a program made up these answers."] * trials.simulated
    print(*simulated, *facts, *left_out, *reading.notes, sep="\n", file=sys.stderr)
    return trials.responses()


def trial_cells(path: Path, told: Told, progress: Progress = silent) -> pd.DataFrame:
    named = {*NAMES, *map(name_key, told.columns.values())} - {""}
    return read_cells(path, lambda key: key in named or is_known(key), progress)


def columns_in(cells: pd.DataFrame, told: Told, file: str) -> list[tuple[str, str, list[str]]]:
    """Each column's name, likeliest role and first values. Our long table needs no asking."""
    if is_long(cells) and not told.columns:
        return []
    layout = layouts(_names(cells, told), told.columns, file)[0]
    roles = {name: role for role, names in layout.columns.items() for name in names}
    values = ([value[:30] for value in cells[name].unique()[:5] if value][:4] for name in cells)
    return [(name, roles.get(name, ""), some) for name, some in zip(cells, values, strict=True)]


def _names(cells: pd.DataFrame, told: Told) -> list[str]:
    """Beside the words, `item` may be their numbers, which several words can even share."""
    keyed = {name_key(name): name for name in cells}
    item, word = keyed.get("item"), keyed.get("word") or keyed.get("nonword")
    named = "item" in map(name_key, [*told.columns, *filter(None, told.columns.values())])
    numbered = item and word and not named and are_numbers(cells[item], cells[word])
    return [name for name in cells if not (numbered and name == item)]


def trials_in(
    cells: pd.DataFrame,
    file: str,
    told: Told,
    items: Path | None = None,
    design: pd.DataFrame | None = None,
) -> tuple[Trials, Reading]:
    """With a `design`, the answers are to its questions, and what they leave open is as it says."""
    reading, (columns, scale, dimension) = Reading(file, len(cells)), told
    if is_long(cells) and not columns:
        trials = read_long(cells, scale, reading)
    else:
        layout = layout_of(_names(cells, told), columns, file)
        if dimension and "dimension" in layout.columns:
            raise SenseError(f"{file} names its dimensions in a column.", "dimension")
        if design is not None:
            scale = scale or list(task_of(design).settings.values()) * (not layout.task.relative)
            dimension = dimension or design["modality"].iloc[0] * (
                design["modality"].nunique() == 1
            )
        trials = read_wide(cells, layout, scale, dimension or DEFAULT_DIMENSION, reading)
    trials.check_answers(file)
    if design is not None:
        trials = onto(trials, design, file)
    if items:
        trials.design = add_items(trials.design.copy(), items, reading.notes)
    return trials, reading

"""Opening a table of trials."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from analysis.formats.cells import read_cells
from analysis.formats.trials.long import NAMES, is_long, read_long
from analysis.formats.trials.matching import onto
from analysis.formats.trials.roles import DEFAULT_DIMENSION, Told, is_known, layouts, the_one
from analysis.formats.trials.table import Trials
from analysis.formats.trials.variables import add_items
from analysis.formats.trials.wide import read_wide
from analysis.stats.responses import Responses
from predictor.sense.composing.item_columns import are_numbers
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Column, Reading, asking, listening
from predictor.sense.files.roles import File, TableFile
from predictor.sense.files.tables import name_key
from predictor.sense.progress import Progress, silent
from predictor.sense.questions.design import task_of

_ONLY_ANSWERED = (
    "A long table lacks any question that nobody answered. To keep those too, import it together "
    "with the study's design export."
)


def read_trials(
    path: Path | str,
    columns: Mapping[str, str] | None = None,
    scale: Sequence[int] | None = None,
    items: Path | str | None = None,
    dimension: str = "",
    sheet: str | None = None,
) -> Responses:
    """The included people's answers in a table of trials, or in a `long` export.

    `columns` says which column has a role, as in `{"item": "Sound", "response": "Score"}`.
    `scale` is a rating scale's ends, `items` a file of the items' variables, and `dimension` what
    was judged, if no column says. How the file was read is printed on standard error.
    """
    with listening(lambda reading: print(reading, file=sys.stderr)):
        trials, _ = trials_in(TableFile(path, columns or {}, sheet), Told(scale, dimension), items)
    if trials.simulated:
        print("SIMULATED: a program made up these answers.", file=sys.stderr)
    return trials.responses()


def trials_in(
    file: TableFile,
    told: Told,
    items: File | None = None,
    design: pd.DataFrame | None = None,
    progress: Progress = silent,
) -> tuple[Trials, Reading]:
    """With a `design`, the answers are to its questions, and what they leave open is as it says."""
    cells, reading = read_cells(file, lambda key: key in NAMES or is_known(key), progress)
    with asking(reading):
        if is_long(cells) and not any(file.columns.values()):
            trials = read_long(cells, told.scale, reading)
            if design is None:
                reading.notes.append(_ONLY_ANSWERED)
        else:
            trials = _wide(cells, file, told, design, reading)
        trials.check_answers(file.name)
        if design is not None:
            trials = onto(trials, design, file.name)
        if items:
            trials.design = add_items(trials.design.copy(), items, reading.notes)
    return trials, reading.done(len(cells) - sum(reading.left_out.values()), "column")


def _wide(
    cells: pd.DataFrame, file: TableFile, told: Told, design: pd.DataFrame | None, reading: Reading
) -> Trials:
    names, (scale, dimension) = _names(cells, file), told
    fitting = layouts(names, file)
    reading.columns = [Column(n, role) for role, some in fitting[0].columns.items() for n in some]
    layout = the_one(fitting, names, file.name)
    if dimension and "dimension" in layout.columns:
        raise SenseError(f"{file.name} names its dimensions in a column.", "dimension")
    if design is not None:
        if not (scale or layout.task.relative):
            scale = list(task_of(design).settings.values())
        if not dimension and design["modality"].nunique() == 1:
            dimension = design["modality"].iloc[0]
    return read_wide(cells, layout, scale, dimension or DEFAULT_DIMENSION, reading)


def _names(cells: pd.DataFrame, file: TableFile) -> list[str]:
    """Beside the words, `item` may be their numbers, which several words can even share."""
    keyed = {name_key(name): name for name in cells}
    item, word = keyed.get("item"), keyed.get("word") or keyed.get("nonword")
    named = "item" in map(name_key, [*file.columns, *file.columns.values()])
    numbered = item and word and not named and are_numbers(cells[item], cells[word])
    return [name for name in cells if not (numbered and name == item)]

"""A design as the researcher's own file."""

from pathlib import Path

import pandas as pd

from analysis.formats.cells import read_cells
from analysis.formats.design_rules import checked_design
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key
from predictor.sense.media.kinds import PICTURE, SUFFIXES
from predictor.sense.media.matching import stem
from predictor.sense.modalities import CUE, prompt, topic_of
from predictor.sense.questions.design import CUE_MEDIA, FORMAT_COLUMNS, MEDIA, picks_in, task_of

_NAMES = {name_key(name): name for name in [*FORMAT_COLUMNS, "form"]}
_ALIASES = {
    **{"dimension": "modality", "item": "word", "audio": "sound", "image": "picture"},
    **{"cueaudio": "cue_sound", "cueimage": "cue_picture"},
}


def read_design(path: Path, notes: list[str] | None = None) -> pd.DataFrame:
    """The design format, with each question's rows together. `notes` gets what was assumed."""
    notes = [] if notes is None else notes
    table = read_cells(path, lambda key: key in _NAMES or key in _ALIASES).astype(str)
    table = table.rename(columns=lambda name: _NAMES.get(name_key(name), name))
    for column in list(table):
        name = _ALIASES.get(name_key(column))
        if name and name not in table and (name != PICTURE or _are_pictures(table[column])):
            table = table.rename(columns={column: name})
            notes += [f"The column {column} was read as {name}."] * (name in MEDIA + CUE_MEDIA)
    if "question" in table:
        _move_shared_media(table, notes)
    for name, media in ("word", MEDIA), ("cue", CUE_MEDIA):
        _name_after_files(table, name, media)
    if lacking := [name for name in ("question", "modality", "word") if name not in table]:
        raise SenseError(
            f"{path.name} needs a header row with: question, modality (or dimension), "
            f"word (or item). It lacks: {', '.join(lacking)}."
        )
    return checked_design(table, path.name, notes)


def _are_pictures(cells: pd.Series) -> bool:
    """`image` may as well be a word's imageability."""
    return bool(cells.str.lower().str.endswith(SUFFIXES[PICTURE]).any())


def _move_shared_media(table: pd.DataFrame, notes: list[str]) -> None:
    """A file that all of a question's options share cannot be what tells them apart."""
    questions = table.groupby("question")
    for kind, cues in zip(MEDIA, CUE_MEDIA, strict=True):
        if kind not in table or cues in table or table[kind].eq("").all():
            continue
        if questions.size().min() > 1 and questions[kind].nunique().max() == 1:
            table[cues] = table.pop(kind)
            notes.append(f"A question's options all have one {kind}, so it was read as the cue's.")


def _name_after_files(table: pd.DataFrame, name: str, media: list[str]) -> None:
    """An item that is only a sound or a picture takes the file's name."""
    for kind in media:
        if kind in table:
            stems = table[kind].map(stem)
            given = table.get(name, pd.Series("", table.index))
            if name == "cue" and "question" in table:  # it may be in the first row alone
                given = given.groupby(table["question"]).transform("max").where(given == "", given)
            table[name] = given.mask(given == "", stems)


def with_prompts(design: pd.DataFrame) -> pd.DataFrame:
    """With a usual wording where there is none. The paper's fits only a choice of written words."""
    if {"task", "cue", *MEDIA}.isdisjoint(design):
        usual = [*map(prompt, design["modality"], design["question"].map(picks_in(design)))]
    else:
        topics, wording = design["modality"].map(topic_of), task_of(design).usual_prompt
        topics = topics.mask(design["cue"] != "", CUE) if "cue" in design else topics
        usual = [wording.format(topic=topic) for topic in topics]
    return design.assign(prompt=design["prompt"].mask(design["prompt"] == "", usual))

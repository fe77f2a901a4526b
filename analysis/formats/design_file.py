"""A design as the researcher's own file."""

from dataclasses import replace

import pandas as pd

from analysis.formats.cells import read_cells
from analysis.formats.design_rules import checked_design
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Column, Reading, asking
from predictor.sense.files.roles import File, TableFile, table_file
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


def read_design(path: File) -> tuple[pd.DataFrame, Reading]:
    """The design format, with each question's rows together."""
    file = table_file(path)
    cells, reading = read_cells(file, lambda key: key in _NAMES or key in _ALIASES)
    with asking(reading):
        roles = _roles(table := cells.astype(str), file)
        reading.columns = [Column(name, roles.get(name, "variable")) for name in table]
        aside = {n: f"item_{n}" for n in table if n not in roles and name_key(n) in _NAMES}
        table = table.rename(columns=roles | aside)
        if "question" in table:
            _move_shared_media(table, reading.notes)
        for name, media in ("word", MEDIA), ("cue", CUE_MEDIA):
            _name_after_files(table, name, media)
        if lacking := [name for name in ("question", "modality", "word") if name not in table]:
            raise SenseError(
                f"{file.name} needs a header row with: question, modality (or dimension), "
                f"word (or item). It lacks: {', '.join(lacking)}.",
                "column",
            )
        design = checked_design(table, file.name, reading.notes)
    return design, reading.done(len(design))


def _roles(table: pd.DataFrame, file: TableFile) -> dict[str, str]:
    """By column: as she says, then by the format's own names, then by other names for them."""
    said = {_ALIASES.get(name_key(role), role): name for role, name in file.columns.items()}
    file = replace(file, columns=said)
    roles = file.found_in(list(table), _NAMES.values())
    for names in _NAMES, _ALIASES:
        for column in table:
            role = names.get(name_key(column))
            if not role or column in roles or role in roles.values() or not file.leaves_open(role):
                continue
            if names is _NAMES or role != PICTURE or _are_pictures(table[column]):
                roles[column] = role
    return roles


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

"""A table's answers as answers to a design that is given already."""

from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.formats.trials.table import Trials
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key
from predictor.sense.questions.design import task_of, words_by_question

Content = tuple[str, str, frozenset[str]]


def onto(trials: Trials, design: pd.DataFrame, file: str) -> Trials:
    """A question is known by its dimension, cue and items. Its name only settles a tie."""
    ours, theirs = task_of(design), task_of(trials.design)
    if ours != theirs:
        raise SenseError(
            f"The design's task is {ours.name}, marked {ours.marks_told}. That of {file} is "
            f"{theirs.name}, marked {theirs.marks_told}. Import it under a new name."
        )
    known: dict[Content, dict[str, tuple[int, list[str]]]] = {}
    for at, (tag, content, words) in enumerate(_questions(design)):
        known.setdefault(content, {})[tag] = at, words
    asked = _questions(trials.design)
    targets = np.zeros(len(asked), int)
    sources = np.tile(np.arange(trials.marks.shape[1]), (len(asked), 1))
    for at, (tag, content, words) in enumerate(asked):
        if not (alike := known.get(content)):
            row = trials.row[np.argmax(trials.question == at)]
            raise SenseError(
                f"{file}, row {row}: the design has no question on {content[0]} with "
                f"{', '.join(words)}. Import the file alone, under a new name."
            )
        targets[at], order = alike.get(tag) or next(iter(alike.values()))
        sources[at, : len(order)] = [words.index(word) for word in order]
    marks, places = (
        np.take_along_axis(each, sources[trials.question], 1)
        for each in (trials.marks, trials.places)
    )
    matched = replace(
        trials, design=design, question=targets[trials.question], marks=marks, places=places
    )
    matched.check_answers(file)
    return matched


def _questions(design: pd.DataFrame) -> list[tuple[str, Content, list[str]]]:
    words = words_by_question(design)
    asks = design.drop_duplicates("question").reindex(columns=["modality", "cue"], fill_value="")
    return [
        (tag, (name_key(modality), cue, frozenset(own)), own)
        for (tag, own), (modality, cue) in zip(words.items(), asks.to_numpy().tolist(), strict=True)
    ]

"""Item scores as a file that `train` and `phonesthemes` read."""

import math
from typing import TextIO

import pandas as pd

from analysis.formats.exporting.records import Export
from analysis.people.reading import load_responses
from analysis.stats.scores import item_scores
from predictor.sense.errors import SenseError
from predictor.sense.files.safe_csv import write_table
from predictor.sense.files.tables import name_key
from predictor.sense.media.matching import stem
from predictor.sense.norms import SCALE_COLUMNS
from predictor.sense.questions import Task
from predictor.sense.wording import counted


def write_norms(out: TextIO, export: Export) -> str:
    """Says what the file holds."""
    responses = load_responses(export.study, export.simulated, export.progress)
    if not len(responses):
        rehearsed = export.study.participants.people(simulated=True).exists()
        options = ["simulated"] if rehearsed and not export.simulated else []
        raise SenseError("The analysis includes nobody, so no item has a score.", *options)
    table = norms_table(item_scores(responses), responses.task, export.simulated)
    write_table(out, table)
    kind = "simulated " if export.simulated else ""
    people = counted(len(responses), f"{kind}person", f"{kind}people")
    told = (
        f"It holds the {responses.task.score_name} of {counted(len(table), 'item')}, from {people}."
    )
    if lacking := table.isna().any(axis="columns").sum():
        told += (
            f" Items without a score on every dimension: {lacking:,}. Training and phonesthemes "
            "use the scores that they have."
        )
    return told


def norms_table(scores: pd.DataFrame, task: Task, simulated: bool) -> pd.DataFrame:
    """A row for each word and a column for each dimension, with the ends of their scale.

    Simulated scores say so in their dimensions' names, which follow them into any model.
    """
    scores = scores.dropna(subset="score")
    words, names = scores["item"], scores["dimension"]
    if "cue" in scores:
        # Hear a word and pick one of two shapes: it is the cues that have been judged.
        of_cues = scores["cue"].ne("").all() and scores["cue"].nunique() >= words.nunique()
        words, under = (scores["cue"], words) if of_cues else (words, scores["cue"])
        names = names.mask(under != "", names + "_" + under.map(stem))
    taken = names.map(name_key).isin(map(name_key, ["word", *SCALE_COLUMNS]))
    names = "simulated_" * simulated + names.mask(taken, names + "_score")
    table = scores["score"].groupby([words.map(stem).rename("word"), names], sort=False).mean()
    low, high = task.score_range
    if math.isinf(high):
        high = max(math.ceil(table.abs().max()), 1)
        low = -high
    ends = dict(zip(SCALE_COLUMNS, (low, high), strict=True))
    return table.unstack().reindex(columns=names.unique()).assign(**ends).reset_index()

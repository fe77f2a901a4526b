"""Simulated studies of any task and shape, for checking the mixed model."""

from zlib import crc32

import numpy as np
import pandas as pd

from analysis.stats.cause import standardised
from analysis.stats.effects import effects
from analysis.stats.simulation import Judges
from predictor.sense.questions.design import task_columns, units_in
from predictor.sense.selection.size import WORD_SD

SET_SIZES = {"choose": 2, "best-worst": 4, "scale": 1}
ROUNDS = {"choose": 1, "best-worst": 4, "scale": 1}


def dealt_design(task, items, size=None, rounds=1, dimensions=("size",), seed=0):
    """Each round deals every item into new sets. Half of the items are targets, and rate higher."""
    rng, size, parts = np.random.default_rng(seed), size or SET_SIZES[task], []
    for dimension in dimensions:
        target = np.arange(items) % 2 == 0
        table = pd.DataFrame(
            {
                "modality": dimension,
                "word": ["w" * rng.integers(1, 6) + str(item) for item in range(items)],
                "role": np.where(target, "target", "distractor"),
                "rating": (rng.uniform(0.05, 0.45, items) + 0.5 * target).round(4),
            }
        )
        for round_ in range(rounds):
            sides = [rng.permutation(np.arange(side, items, 2)) for side in (0, 1)]
            tags = [f"{dimension}.{round_}.{at // size}" for at in range(items)]
            parts.append(table.iloc[np.column_stack(sides).ravel()].assign(question=tags))
    return pd.concat(parts, ignore_index=True).assign(task=task, prompt="Which?", picks=1)


def answered(design, people, pages=1000, pull=0.0, slope_sd=0.0, mean_sd=0.0, along=None, seed=0):
    """Each person answers up to `pages` of each dimension's questions.

    `pull` is each row's appeal in logits, besides each item's own. People's slopes are `along` a
    value of each row: by default its rating, in standard deviations.
    """
    rng = np.random.default_rng(seed)
    unit, units = units_in(design)
    appeal = rng.normal(0, WORD_SD, len(units))[unit] + np.asarray(pull)
    along = standardised(design, "rating") if along is None else np.asarray(along, float)
    return Judges(design, appeal, along, slope_sd, mean_sd).responses(people, pages, rng)


def null_ps(task, people, items, sd, studies, size=None, rounds=None, picks=1, pages=12, targets=0):
    """The tests of a rating that nobody follows. People differ by `sd` logits in slope and mean.

    With `targets`, so many options of each question rate 1 and the rest 0. A study is a dimension,
    with its own items and people's effects. One without a test has NaN.
    """
    seed = crc32(repr((task, people, items, sd, size, rounds)).encode())
    design = dealt_design(task, items, size, rounds or ROUNDS[task], map(str, range(studies)), seed)
    design["picks"] = picks
    if targets:
        design["rating"] = (design.index % size < targets).astype(float)
    responses = answered(design, people, pages, slope_sd=sd, mean_sd=sd, seed=seed + 1)
    return effects(responses, ["rating"])["p"].to_numpy()


def write_dataset(responses, folder):
    """The two files of a bundle that the R script reads."""
    for name in ("data", "materials", "analysis"):
        (folder / name).mkdir()
    design = responses.design.assign(**task_columns(responses.task))
    design.to_csv(folder / "materials/design.csv", index=False)
    long = responses.design[["question", "word"]].iloc[responses.row]
    long = long.assign(response_id=responses.person, trial=responses.trial, included=1)
    long[responses.task.column] = responses.mark
    long.to_csv(folder / "data/study-x_description-words_data.csv", index=False)

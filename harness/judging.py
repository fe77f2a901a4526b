"""Simulated studies of any task and shape, for checking the mixed model."""

import numpy as np
import pandas as pd

from analysis.stats.responses import Responses
from predictor.sense.questions.design import task_of
from predictor.sense.selection.size import WORD_SD

SET_SIZES = {"choose": 2, "best-worst": 4, "scale": 1}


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


def answered(design, people, pages=None, pull=0.0, slope_sd=0.0, mean_sd=0.0, along=None, seed=0):
    """Each person answers `pages` of each dimension's questions in turn, and may come round again.

    `pull` is each row's appeal in logits, besides each item's own. People's slopes are `along` a
    value of each row: by default its rating, in standard deviations.
    """
    rng, task, trials = np.random.default_rng(seed), task_of(design), []
    item = design.groupby(["modality", "word"], sort=False).ngroup().to_numpy()
    appeal = rng.normal(0, WORD_SD, item.max() + 1)[item] + np.asarray(pull)
    if along is None:
        along = (design["rating"] - design["rating"].mean()) / design["rating"].std()
    for _, words in design.groupby("modality", sort=False):
        tags = words["question"].unique()
        count = pages or len(tags)
        asked = (np.arange(people * count) % len(tags)).reshape(people, count)
        rows = words.index.to_numpy().reshape(len(tags), -1)[asked]
        slopes, means = rng.normal(0, [slope_sd, mean_sd], (people, 1, 1, 2)).transpose(3, 0, 1, 2)
        felt = appeal[rows] + slopes * np.asarray(along)[rows] + means
        marks = task.simulate(felt.reshape(people * count, -1), design["picks"].iloc[0], rng)
        answers = {"question": tags[asked.ravel()], "picks": task.pack(marks.T)}
        trials.append(pd.DataFrame({"participant": np.arange(people).repeat(count), **answers}))
    return Responses.from_trials(design, pd.concat(trials))


def write_dataset(responses, folder):
    """The two files of a bundle that the R script reads."""
    for name in ("data", "materials", "analysis"):
        (folder / name).mkdir()
    responses.design.to_csv(folder / "materials/design.csv", index=False)
    long = responses.design[["question", "word"]].iloc[responses.row]
    long = long.assign(response_id=responses.person, trial=responses.trial, included=1)
    long[responses.task.column] = responses.mark
    long.to_csv(folder / "data/study-x_description-words_data.csv", index=False)

"""The balance that a study achieved: in its judgements per item, and in its targets' matching."""

import numpy as np
import pandas as pd

from analysis.stats.significance import ROUNDING
from predictor.sense.questions.design import FORMS, aim_of, is_target, lengths_in, units_in
from predictor.sense.selection.constraints import COVARIATES

MATCHED_ON = ["length", *COVARIATES, "resemblance", "rating"]
_MATCHING = [
    *("dimension", "form", "variable", "targets", "distractors"),
    *("mean_targets", "mean_distractors", "difference", "d"),
]


def judgements(scores: pd.DataFrame) -> pd.DataFrame:
    """Per dimension, the `items` that were judged, and their `fewest`, `median` and `most` `n`."""
    counts = scores["n"].where(scores["n"] > 0).groupby(scores["dimension"], sort=False)
    table = counts.agg(items="count", fewest="min", median="median", most="max").fillna(0)
    return table.astype({"fewest": int, "most": int}).reset_index()


def matching(design: pd.DataFrame) -> pd.DataFrame:
    """Per dimension and measure of a word, the targets' mean less the other items'.

    `d` is that over the pooled SD. A study of forms has rows for each `form`.

    >>> design = pd.DataFrame({"modality": "size", "word": ["ab", "abcd", "a", "abc"],
    ...                        "role": ["target", "target", "distractor", "distractor"]})
    >>> matching(design)[["variable", "difference", "d"]].round(2)
      variable  difference     d
    0   length         1.0  0.71
    """
    units, by_form = units_in(design)[1], aim_of(design) is FORMS
    units = units.assign(form=units["form"] if by_form else "")
    units["length"] = units.get("length", lengths_in(units))
    values = units.filter(MATCHED_ON).apply(pd.to_numeric, errors="coerce")
    rows = []
    for key, items in units.groupby(["modality", "form"], sort=False, dropna=False):
        for name, column in values.loc[items.index].items():
            one, other = column[is_target(items)].dropna(), column[~is_target(items)].dropna()
            if len(one) and len(other):
                gap = one.mean() - other.mean()
                squares = len(one) * one.var(ddof=0) + len(other) * other.var(ddof=0)
                sd = np.sqrt(squares / max(len(one) + len(other) - 2, 1))
                d = 0 if abs(gap) < ROUNDING else gap / sd if sd > ROUNDING else np.nan
                rows.append((*key, name, len(one), len(other), one.mean(), other.mean(), gap, d))
    table = pd.DataFrame(rows, columns=_MATCHING)
    return table if by_form else table.drop(columns="form")

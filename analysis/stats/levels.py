"""The item scores in each category of a predictor, which a test's estimate does not show."""

import pandas as pd

from analysis.stats.effects.terms import is_of_cue, variable
from predictor.sense.questions.design import units_in

COLUMNS = ["dimension", "variable", "level", "option", "items", "mean", "sd"]
_FEW_OPTIONS = 8


def level_means(design: pd.DataFrame, scores: pd.DataFrame, effects: pd.DataFrame) -> pd.DataFrame:
    """Per dimension and level of each categorical variable of `effects`, its items' scores.

    A variable of the cue has a row for each `option`, if the same few stand under every cue.
    """
    unit, parts = units_in(design)[0], []
    for name in effects["variable"].unique():
        values, of_cue = variable(design, name).values, is_of_cue(design, name)
        if values.dtype.kind == "f" or (of_cue and design["word"].nunique() > _FEW_OPTIONS):
            continue
        rows = scores.iloc[unit].assign(level=values.to_numpy(), variable=name, unit=unit)
        rows = rows.assign(option=rows["item"] if of_cue else "").drop_duplicates(["unit", "level"])
        groups = rows.sort_values("level").groupby(COLUMNS[:4], sort=False)["score"]
        parts.append(groups.agg(items="count", mean="mean", sd="std").reset_index())
    table = pd.concat(parts) if parts else pd.DataFrame(columns=COLUMNS)
    order = pd.Index(scores["dimension"].unique()).get_indexer
    return table.sort_values("dimension", key=order, kind="stable").query("items > 0")

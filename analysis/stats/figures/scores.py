"""The items' scores, for any task."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from analysis.stats.figures.parts import Column
from analysis.stats.naming import dimension_title
from analysis.stats.wording import capitalised
from predictor.sense.plotting import BLUE, GREY, styled

MOST_NAMED, AT_EACH_END, MOST_DRAWN = 30, 8, 400


@styled
def score_figure(scores: pd.DataFrame, dimension: str, score_name: str = "score") -> Figure:
    """A dimension's item scores with their intervals. Of many items, it names both ends."""
    items = scores[scores["dimension"] == dimension].dropna(subset="score")
    items, column = items.sort_values("score", ascending=False, kind="stable"), Column()
    column.title(dimension_title(dimension))
    if many := len(items) > MOST_NAMED:
        _ranked(column, items, score_name)
        column.title(f"The {AT_EACH_END} highest and the {AT_EACH_END} lowest")
        items = items.iloc[np.r_[:AT_EACH_END, -AT_EACH_END:0]]
    elif "cue" in items:
        items = items.sort_values("cue", kind="stable")
    cues = items["cue"].fillna("") if "cue" in items else [""] * len(items)
    axes = column.rows(
        [f"{c}: {i}" if c else str(i) for c, i in zip(cues, items["item"], strict=True)]
    )
    axes.hlines(range(len(items)), items["ci_low"], items["ci_high"], color=BLUE, lw=1.2)
    axes.plot(items["score"], range(len(items)), "o", ms=4, color=BLUE)
    axes.grid(axis="x")
    if many:
        axes.axhline(AT_EACH_END - 0.5, color=GREY, lw=0.6, ls=":")
    column.text(f"{capitalised(score_name)}, with 95% interval")
    return column.finished()


def _ranked(column: Column, items: pd.DataFrame, score_name: str) -> None:
    at = np.unique(np.linspace(0, len(items) - 1, MOST_DRAWN).round().astype(int))
    drawn, axes = items.iloc[at], column.axes(1.5)
    axes.fill_between(at + 1, drawn["ci_low"], drawn["ci_high"], color=BLUE, alpha=0.25, lw=0)
    axes.plot(at + 1, drawn["score"], color=BLUE, lw=1.2)
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.set_ylabel(capitalised(score_name), size=8.5)
    column.text(f"All {len(items):,} by rank, with 95% intervals")

"""Scores against ratings, with each point named."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from analysis.stats.correlation import pearson
from analysis.stats.figures.parts import Column, add_legend, shortened
from analysis.stats.naming import dimension_title
from analysis.stats.wording import capitalised, number
from predictor.sense.plotting import BLUE, GREY, INK, ROLE_STYLE, label_points, styled

MAX_LABELS = 30
FEW_LABELS, CROWD = 12, 100
"""In a crowd of points, labels would hide more than they tell."""


@styled
def word_figure(rates: pd.DataFrame, modality: str, score_name: str = "selection rate") -> Figure:
    """Score against rating for a modality's words, as in the paper's Figure 2."""
    words = rates[rates["modality"] == modality].dropna(subset=["rate", "rating"])
    column, axes = _frame(modality, words["rating"], words["rate"], "words", 3.9)
    column.text("Predicted rating")
    dots: dict[str, Any] = {"ms": 2, "alpha": 0.6} if len(words) > CROWD else {"ms": 4.5}
    roles = words["role"].where(words["role"].isin(ROLE_STYLE), "")
    for role, some in words.groupby(roles, sort=False):
        style = ROLE_STYLE.get(
            str(role), {"color": GREY if roles.ne("").any() else BLUE, "marker": "o"}
        )
        axes.plot(
            some["rating"], some["rate"], ls="", label=str(role).capitalize(), **dots, **style
        )
    axes.axhline(words["rate"].mean(), color=GREY, lw=0.6, ls=":", label="Mean", zorder=0)
    figure = add_legend(column.finished(1), 3)
    _label(axes, words["rating"], words["rate"], words["word"], capitalised(score_name))
    return figure


@styled
def ngram_figure(ngrams: pd.DataFrame, modality: str) -> Figure:
    """P_H against the model's rating for a modality's kept n-grams."""
    kept = ngrams[ngrams["modality"] == modality].dropna(subset="rating")
    column, axes = _frame(modality, kept["rating"], kept["p_h"], "n-grams", 2.6)
    column.text("Predicted rating of the n-gram")
    axes.plot(kept["rating"], kept["p_h"], "o", ms=4, color=BLUE)
    figure = column.finished()
    _label(axes, kept["rating"], kept["p_h"], kept["ngram"], "Mean rate of its words")
    return figure


def _frame(
    modality: str, x: pd.Series, y: pd.Series, unit: str, height: float
) -> tuple[Column, Axes]:
    column, r = Column(), float(pearson(x, y)) if len(x) >= 3 else np.nan
    column.title(dimension_title(modality))
    named = f", the {_labelled(len(x))} most extreme named" * (len(x) > MAX_LABELS)
    column.text(f"r = {number(r)}, " * (not np.isnan(r)) + f"{len(x):,} {unit}{named}", x=0.02)
    axes = column.axes(height)
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.margins(0.16, 0.08)
    if not np.isnan(r):
        ends = np.array([x.min(), x.max()])
        line = y.mean() + r * y.std() / x.std() * (ends - x.mean())
        axes.plot(ends, line, color=INK, lw=0.8, alpha=0.45, zorder=3)
    return column, axes


def _labelled(points: int) -> int:
    return MAX_LABELS if points <= MAX_LABELS else FEW_LABELS


def _label(axes: Axes, x: pd.Series, y: pd.Series, names: pd.Series, y_name: str) -> None:
    axes.set_ylabel(y_name, size=8.5)
    axes.yaxis.set_label_coords(-0.175, 0.5)
    axes.autoscale_view()
    named = np.argsort(-(y - y.mean()).abs().to_numpy(), kind="stable")[: _labelled(len(x))]
    labels = [shortened(str(name), 20) for name in names.iloc[named]]
    label_points(axes, x.iloc[named], y.iloc[named], labels)

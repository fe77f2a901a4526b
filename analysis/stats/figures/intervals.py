"""Estimates with their intervals, a row for each."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from analysis.stats.figures.parts import Column, add_legend
from analysis.stats.findings.claims import is_claimed
from analysis.stats.naming import dimension_name, term_name
from analysis.stats.wording import capitalised
from predictor.sense.plotting import BLUE, GREY, VERMILION, styled

MOST_PANELS = 24


@styled
def effect_figure(effects: pd.DataFrame) -> Figure:
    """Each effect with its interval, in a panel for each term, since their units differ."""
    rows, column = effects.assign(claimed=is_claimed(effects)).dropna(subset="ci_low"), Column()
    for _, term in list(rows.groupby(["term", "reference"], sort=False))[:MOST_PANELS]:
        column.title(capitalised(term_name(term.iloc[0])))
        axes = _intervals(column, term)
        at, clear = np.arange(len(term)), term["claimed"].to_numpy()
        for these, fill, name in (
            (clear, BLUE, "Holm’s p < .05"),
            (~clear, "white", "Not significant"),
        ):
            axes.plot(term["estimate"][these], at[these], "o", ms=5, c=BLUE, mfc=fill, label=name)
        axes.axvline(0, color=GREY, lw=0.8, ls=":")
        column.text(f"{capitalised(term['unit'].iloc[0])}, with 95% interval")
    return add_legend(column.finished(1), 2)


@styled
def correlation_figure(correlations: pd.DataFrame) -> Figure:
    """Each modality's r with its interval, and its partial r given word length."""
    rows, column = correlations.dropna(subset="r").sort_values("r", ascending=False), Column()
    axes, at = _intervals(column, rows, 0.26), np.arange(len(rows))
    axes.plot(rows["r"], at, "o", ms=5, color=BLUE, label="r")
    axes.plot(rows["r_partial"], at + 0.33, "^", ms=4, color=VERMILION, label="Given word length")
    axes.axvline(0, color=GREY, lw=0.8, ls=":")
    axes.set(xlim=(-1, 1))
    column.text("Correlation of score with predicted rating, with 95% interval")
    return add_legend(column.finished(1), 2)


@styled
def target_figure(targets: pd.DataFrame) -> Figure:
    """The targets' selection rate with its interval over words, beside chance."""
    rows, column = targets.dropna(subset="rate"), Column()
    axes, at = _intervals(column, rows), np.arange(len(rows))
    axes.plot(rows["rate"], at, "o", ms=5, color=BLUE, label="Targets")
    axes.plot(rows["chance"], at, "|", ms=11, color=VERMILION, label="Chance")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    column.text("How often a target was chosen, with 95% interval over words")
    return add_legend(column.finished(1), 2)


@styled
def form_figure(forms: pd.DataFrame) -> Figure:
    """Each form's effect on the selection rate, with its interval over words."""
    rows, column = forms.dropna(subset="effect"), Column()
    axes = _intervals(column, rows)
    axes.plot(rows["effect"], range(len(rows)), "o", ms=5, color=BLUE)
    axes.axvline(0, color=GREY, lw=0.8, ls=":")
    column.text("Selection rate with the form less without, with 95% interval over words")
    return column.finished()


def _intervals(column: Column, rows: pd.DataFrame, height: float = 0.21) -> Axes:
    dimensions = rows["dimension" if "dimension" in rows else "modality"].map(dimension_name)
    names = rows["form"] + "  " + dimensions if "form" in rows else dimensions.map(capitalised)
    axes = column.rows(list(names), height)
    axes.hlines(range(len(rows)), rows["ci_low"], rows["ci_high"], color=BLUE, lw=1.2)
    return axes

"""The report's figures. Each takes tables of `Results` and returns a matplotlib figure."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.stats.correlation import pearson
from analysis.stats.significance import ALPHA
from analysis.stats.wording import number
from predictor.sense.modalities import label
from predictor.sense.plotting import (
    BLUE,
    GREY,
    INK,
    ROLE_STYLE,
    VERMILION,
    label_points,
    new_figure,
    styled,
)

MAX_LABELS = 48


@styled
def word_figure(rates: pd.DataFrame, modality: str) -> Figure:
    """Selection rate against rating for a modality's words, as in the paper's Figure 2."""
    words = rates[rates["modality"] == modality].dropna(subset=["rate", "rating"])
    figure, axes = _scatter_frame(6.5, 5, 0.8, label(modality), "Model rating", "Selection rate")
    for role, style in ROLE_STYLE.items():
        some = words[words["role"] == role]
        axes.plot(some["rating"], some["rate"], ls="", ms=4.5, label=role.capitalize(), **style)
    axes.axhline(words["rate"].mean(), color=GREY, lw=0.6, ls=":", label="Chance", zorder=0)
    figure.legend(loc="lower center", bbox_to_anchor=(0.54, 0), ncols=3, borderpad=0)
    _fit_and_label(axes, words["rating"], words["rate"], words["word"], "words")
    return figure


@styled
def ngram_figure(ngrams: pd.DataFrame, modality: str) -> Figure:
    """P_H against the model's rating for a modality's kept n-grams."""
    kept = ngrams[ngrams["modality"] == modality].dropna(subset="rating")
    x, y = "Model rating of the n-gram", "Mean selection rate of its words"
    figure, axes = _scatter_frame(5, 3.6, 0.55, label(modality), x, y)
    axes.plot(kept["rating"], kept["p_h"], "o", ms=4, color=BLUE)
    _fit_and_label(axes, kept["rating"], kept["p_h"], kept["ngram"], "n-grams")
    return figure


@styled
def correlation_figure(correlations: pd.DataFrame) -> Figure:
    """Each modality's r with its interval, and its partial r given word length."""
    rows = correlations.dropna(subset="r").sort_values("r")
    names = [label(m) for m in rows["modality"]]
    figure, axes = _intervals(rows, names, "r", rows["p_permutation_holm"])
    below = np.arange(len(rows)) - 0.28
    axes.plot(rows["r_partial"], below, "^", ms=4, color=VERMILION, label="Given word length")
    axes.axvline(0, color=GREY, lw=0.8, ls=":")
    axes.set(xlim=(-1, 1), xlabel="Correlation of selection rate with rating, and 95% interval")
    figure.legend(loc="outside lower center", ncols=3)
    return figure


@styled
def target_figure(targets: pd.DataFrame) -> Figure:
    """The targets' selection rate with its interval over words, beside chance."""
    rows = targets.dropna(subset="rate").iloc[::-1]
    names = [label(m) for m in rows["modality"]]
    figure, axes = _intervals(rows, names, "rate", rows["p_holm"].fillna(rows["p"]))
    axes.plot(rows["chance"], range(len(rows)), "|", ms=14, color=VERMILION, label="Chance")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(xlabel="How often a target was chosen, and 95% interval over words")
    figure.legend(loc="outside lower center", ncols=3)
    return figure


@styled
def form_figure(forms: pd.DataFrame) -> Figure:
    """Each form's effect on the selection rate, with its interval over words."""
    rows = forms.dropna(subset="effect").iloc[::-1]
    names = [f"{row.form}  {label(row.modality).lower()}" for row in rows.itertuples()]
    figure, axes = _intervals(rows, names, "effect", rows["p_holm"])
    axes.axvline(0, color=GREY, lw=0.8, ls=":")
    axes.set(xlabel="Selection rate with the form less without, and 95% interval over words")
    figure.legend(loc="outside lower center", ncols=2)
    return figure


@styled
def mark_simulated(figure: Figure) -> None:
    """Write across the figure that its data are not real, so that no crop can lose the label."""
    look = {"size": 32, "color": GREY, "alpha": 0.25, "rotation": 20}
    figure.text(0.55, 0.55, "SIMULATED DATA", look, ha="center", va="center")


def _scatter_frame(
    width: float, height: float, bottom: float, title: str, x: str, y: str
) -> tuple[Figure, Axes]:
    # Fixed margins halve the drawing time, and a report has dozens of these.
    figure = Figure(figsize=(width, height))
    wide, tall = width - 0.9, height - bottom - 0.35
    axes = figure.add_axes((0.75 / width, bottom / height, wide / width, tall / height))
    axes.set_title(title, y=1)
    axes.set(xlabel=x, ylabel=y)
    axes.xaxis.set_label_coords(0.5, -0.3 / tall)
    axes.yaxis.set_label_coords(-0.55 / wide, 0.5)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axes.margins(0.16, 0.08)
    return figure, axes


def _fit_and_label(axes: Axes, x: pd.Series, y: pd.Series, names: pd.Series, unit: str) -> None:
    caption = f"{len(x)} {unit}"
    if len(x) >= 3 and not np.isnan(r := float(pearson(x, y))):
        ends = np.array([x.min(), x.max()])
        line = y.mean() + r * y.std() / x.std() * (ends - x.mean())
        axes.plot(ends, line, color=INK, lw=0.8, alpha=0.45, zorder=1)
        caption = f"r = {number(r)}, {caption}"
    if len(x) > MAX_LABELS:
        caption += f", the {MAX_LABELS} most extreme labelled"
    axes.text(1, 1.02, caption, transform=axes.transAxes, ha="right")
    axes.autoscale_view()
    named = np.argsort(-(y - y.mean()).abs().to_numpy(), kind="stable")[:MAX_LABELS]
    label_points(axes, x.iloc[named], y.iloc[named], list(names.iloc[named]))


def _intervals(rows: pd.DataFrame, names: list[str], x: str, p: pd.Series) -> tuple[Figure, Axes]:
    at, clear = np.arange(len(rows)), (p < ALPHA).to_numpy()
    figure, axes = new_figure(6.5, 1.1 + 0.3 * len(rows))
    axes.set_yticks(at, [name[:40] for name in names])
    axes.set_ylim(-0.7, len(rows) - 0.4)
    axes.tick_params(axis="y", length=0)
    axes.hlines(at, rows["ci_low"], rows["ci_high"], color=BLUE, lw=1.2)
    for these, fill, name in ((clear, BLUE, "Corrected p < .05"), (~clear, "white", "Not clear")):
        axes.plot(rows[x][these], at[these], "o", color=BLUE, mfc=fill, label=name)
    return figure, axes

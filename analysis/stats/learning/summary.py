"""What learning found, in sentences and as a curve."""

import math
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from analysis.stats.figures.parts import mark_simulated
from analysis.stats.wording import interval, number
from predictor.sense.learning.teaching import Taught
from predictor.sense.modalities import label
from predictor.sense.plotting import BLUE, COLUMN, GREY, INK, new_figure, styled
from predictor.sense.wording import listing

WORTH_MORE = 0.02
"""A rise in r, from twice the words, that is worth another study."""


def improved(row: Any) -> bool:
    """A gain alone is not enough: losing a chance disagreement with people is one."""
    return bool(row["gain_low"] > 0 and row["ci_low"] > 0)


def learning_findings(taught: Taught, base: str, simulated: bool) -> list[str]:
    overall, each = taught.agreement.iloc[-1], taught.agreement.iloc[:-1]
    after, gain = (
        f"{number(overall[name], 3)}, 95% CI {interval(overall[low], overall[high])}"
        for name, low, high in (("r_after", "ci_low", "ci_high"), ("gain", "gain_low", "gain_high"))
    )
    if math.isnan(before := overall["r_before"]):
        change, advice = f"is r = {after}", "do not rely on the new ratings"
    else:
        change = f"went from r = {number(before, 3)} to {after}: a change of {gain}"
        advice = f"there is no reason to prefer this model to “{base}”"
    said = ["Simulated data. This model says nothing about real people."] * simulated
    said.append(
        f"On {overall['items']:,} words, each rated by a fit that never saw it, agreement with "
        f"people {change}."
    )
    if improved(overall):
        said += _more_words(taught.curve)
    else:
        said.append(f"Learning found nothing beyond chance, so {advice}.")
    new = [label(name).lower() for name in each.loc[each["r_before"].isna(), "dimension"]]
    if 0 < len(new) < len(each):
        said.append(f"“{base}” has no rating of {listing(new)}, which counts as r = 0 before.")
    if overall["ceiling"] > 0:
        said.append(f"People’s agreement sets a ceiling of {number(overall['ceiling'])}.")
    return said


def _more_words(curve: pd.DataFrame) -> list[str]:
    if len(curve) < 2:
        return []
    (fewer, was), (more, now) = curve[["words", "r_after"]].to_numpy()[-2:]
    outlook = "should help" if now - was >= WORTH_MORE else "may add little"
    return [
        f"Going from {fewer:,.0f} words to {more:,.0f} moved r from {number(was, 3)} to "
        f"{number(now, 3)}, so judging more words {outlook}."
    ]


@styled
def curve_figure(curve: pd.DataFrame, simulated: bool = False) -> Figure:
    """Agreement on held-out words, against the number of words learned from."""
    figure, axes = new_figure(COLUMN * 1.2, 3.2)
    words, last = curve["words"], curve.iloc[-1]
    bars = (curve["r_after"] - curve["ci_low"], curve["ci_high"] - curve["r_after"])
    errors = [bar.clip(lower=0) for bar in bars]
    axes.errorbar(words, curve["r_after"], errors, fmt="o-", color=BLUE, label="After learning")
    for column, name, colour, dashes in (
        ("r_before", "Before", INK, "--"),
        ("ceiling", "Ceiling", GREY, ":"),
    ):
        if not math.isnan(last[column]):
            axes.axhline(last[column], color=colour, linestyle=dashes, label=name)
    axes.set_xscale("log")
    axes.set_xticks(words, [f"{count:,}" for count in words])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set(xlabel="Words learned from", ylabel="r with people on other words, 95% CI")
    axes.set_ylim(min(0, axes.get_ylim()[0]), 1.02)
    figure.legend(loc="outside upper center", ncols=3, columnspacing=1)
    if simulated:
        mark_simulated(figure)
    return figure

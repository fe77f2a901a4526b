"""A comparison of models, in sentences and in a figure."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from analysis.stats.comparison.scores import OWN, Comparison
from analysis.stats.figures.parts import Column, add_legend, shortened
from analysis.stats.naming import Row
from analysis.stats.significance import ALPHA
from analysis.stats.wording import number, p_equals
from predictor.sense.modalities import label
from predictor.sense.plotting import COLOURS, GREY, INK, MARKERS, styled
from predictor.sense.wording import counted

_VISIBLE = 0.0005
"""A smaller difference prints as .000."""


def comparison_findings(comparison: Comparison) -> list[str]:
    """The highest model, whether it leads each other one, and how far any could go."""
    best = comparison.models.iloc[0]
    behind = comparison.differences[comparison.differences["model"] == best["model"]]
    leads = len(behind) and all(map(_is_lead, behind.to_dict("records")))
    verdict = "are predicted best by" if leads else "correlate with"
    sentences = [
        f"The answers of {counted(comparison.people, 'person', 'people')} {verdict} "
        f"{_named(best['model'])}{':' if leads else ' at'} mean r = {number(best['mean_r'], 3)} "
        f"({_interval(best)}) over {counted(best['modalities'], 'modality', 'modalities')}."
    ]
    for pair in behind.to_dict("records"):
        other, gap = _named(pair["other"]), number(pair["difference"], 3)
        if pair["difference"] < _VISIBLE:
            sentences.append(f"The result for {other} is the same.")
            continue
        test = "" if pd.isna(pair["p"]) else f" ({_interval(pair)}; {p_equals(pair['p_holm'])})"
        sentences.append(
            f"That is {gap} above {other}{test}, a clear lead."
            if _is_lead(pair)
            else f"These data cannot tell that from {other}: the difference is {gap}{test}."
        )
    if pd.notna(best["ceiling"]):
        sentences.append(
            f"Given how well people agree, a perfect model could reach {number(best['ceiling'])}."
        )
    if comparison.left_out:
        sentences.append(
            f"Left out for every model: {counted(comparison.left_out, 'word')} with no answers, "
            "that some model cannot rate or has learned from, or where nothing varies."
        )
    sentences.append(
        "This holds for these people and for words like these. Another choice of words could "
        "give another result."
    )
    return sentences


@styled
def comparison_figure(comparison: Comparison) -> Figure:
    """Each model's r in each modality and on average, beside the ceiling."""
    table, models = comparison.modalities, comparison.models
    ceilings = table.groupby("modality", sort=False)["ceiling"].first()
    rows, column = np.arange(len(ceilings) + 1), Column()
    axes = column.rows([*map(label, ceilings.index), "Mean"], 0.14 + 0.09 * len(models))
    for at, mean in enumerate(models.to_dict("records")):
        own = table[table["model"] == mean["model"]].set_index("modality").loc[ceilings.index]
        y = rows + (at - (len(models) - 1) / 2) * 0.6 / len(models)
        colour, marker = COLOURS[at % len(COLOURS)], MARKERS[at % len(MARKERS)]
        low, high = ([*own[end], mean[end]] for end in ("ci_low", "ci_high"))
        axes.hlines(y, low, high, color=colour, lw=[0.7] * len(own) + [2])
        axes.plot(
            [*own["r"], mean["mean_r"]],
            y,
            marker,
            ms=4.5,
            c=colour,
            label=shortened(mean["model"], 18),
        )
    axes.plot([*ceilings, ceilings.mean()], rows, "|", ms=12, color=INK, label="ceiling")
    axes.axvline(0, color=GREY, lw=0.8, ls=":")
    axes.axhline(rows[-1] - 0.5, color=GREY, lw=0.5)
    axes.set_xlim(right=1.02)
    column.text("Correlation with the item scores, with 95% interval")
    return add_legend(column.finished(len(models) // 2 + 1), 2)


def _is_lead(pair: Row) -> bool:
    return bool(pair["p_holm"] < ALPHA and pair["difference"] >= _VISIBLE)


def _named(model: str) -> str:
    return f"{OWN} ratings" if model == OWN else f"the model {model}"


def _interval(row: Row | pd.Series) -> str:
    return f"95% interval {number(row['ci_low'], 3)} to {number(row['ci_high'], 3)}"

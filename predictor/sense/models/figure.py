"""The paper's Figure 1: each dimension's test error, for the model and its two rivals."""

import numpy as np
from matplotlib.figure import Figure

from predictor.sense.modalities import label
from predictor.sense.models.card import Test
from predictor.sense.models.report import METHODS
from predictor.sense.plotting import BLUE, GREY, INK, ORANGE, new_figure, styled

_BAR = 0.27


@styled
def error_figure(test: Test) -> Figure:
    results = list(test["dimensions"].values())
    figure, axes = new_figure(6, 1.1 + 0.36 * len(results))
    rows = np.arange(len(results))
    for place, (method, colour) in enumerate(zip(METHODS, (GREY, ORANGE, BLUE), strict=True)):
        axes.barh(
            rows + (place - 1) * _BAR,
            [result[method]["mse"] for result in results],
            _BAR,
            xerr=[result[method]["se"] for result in results],
            color=colour,
            label=METHODS[method],
            error_kw={"ecolor": INK, "linewidth": 0.8},
        )
    axes.set_yticks(rows, [label(name)[:30] for name in test["dimensions"]])
    axes.set_ylim(len(results) - 0.4, -0.6)
    counts = test.get("rated", {}).values() or [test["words"]]
    words = " to ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))
    axes.set_xlabel(f"Mean squared error on {words} test words, ± 1 standard error")
    figure.legend(loc="outside upper center", ncols=len(METHODS))
    return figure

"""Power against the number of people, drawn."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from analysis.stats.power.plan import Plan
from analysis.stats.power.summary import power_tests
from predictor.sense.plotting import COLOURS, GREY, MARKERS, new_figure, styled
from predictor.sense.selection.size import ENOUGH


@styled
def power_figure(table: pd.DataFrame, plan: Plan | None = None) -> Figure:
    """Power against participants, with a line for each number of questions per dimension."""
    tests = power_tests(plan or Plan())
    figure, panels = new_figure(7.5, 3.9, ncols=len(tests), sharey=True, squeeze=False)
    samples = sorted(table["participants"].unique())
    for axes, (column, title) in zip(panels[0], tests.items(), strict=True):
        for at, (questions, line) in enumerate(table.groupby("questions")):
            look = {"color": COLOURS[at % len(COLOURS)], "marker": MARKERS[at % len(MARKERS)]}
            dashes = "--" if at >= len(COLOURS) else "-"
            axes.plot(line["participants"], line[column], ls=dashes, ms=4, label=questions, **look)
        axes.axhline(ENOUGH, color=GREY, lw=0.8, ls=":", zorder=0)
        axes.set(title=title, xscale="log", xlabel="Participants", ylim=(0, 1.03))
        axes.set_xticks(samples, [f"{n:,}" for n in samples], rotation=45, size=8)
        axes.xaxis.set_minor_locator(NullLocator())
    panels[0, 0].set_ylabel("Power, by simulation")
    lines = panels[0, 0].get_legend_handles_labels()
    figure.legend(*lines, loc="outside lower center", ncols=6, title="Questions per dimension")
    return figure

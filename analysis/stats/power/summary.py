"""A table of power, in sentences and in a figure."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from analysis.stats.power.plan import Plan, tests_in
from analysis.stats.simulation import Effect, main_model, named
from analysis.stats.wording import counted, number
from predictor.sense.plotting import COLOURS, GREY, MARKERS, new_figure, styled
from predictor.sense.questions import TASKS
from predictor.sense.selection.size import ENOUGH


def power_tests(plan: Plan) -> dict[str, str]:
    """The columns of `power_table` worth showing, with their titles."""
    tested = "dimension"
    if plan.design is not None and "form" in tests_in(plan.design, plan.predictors):
        tested = "form"
    if plan.modalities == 1:
        return {"power": f"One {tested}"}
    return {
        "power_holm": f"Corrected for {plan.modalities} {tested}s",
        "power": f"One {tested}, named in advance",
    }


def assumptions(effect: Effect, plan: Plan) -> str:
    cause = named(["role"] if plan.design is None else main_model(plan.design, plan.predictors)[:1])
    means = f" and by {effect.mean_sd:.2f} in their mean" * (not TASKS[plan.task].relative)
    return (
        f"Simulated for a true correlation of {number(effect.r)} ({effect.source}) between an "
        f"item’s appeal and {cause}. As SDs in logits, items differ by "
        f"{effect.word_sd:.2f}, and people by {effect.slope_sd:.2f} in the effect{means}."
    )


def power_findings(table: pd.DataFrame, effect: Effect, plan: Plan) -> list[str]:
    """What was assumed, and for each test the fewest people that are enough."""
    sentences = [
        assumptions(effect, plan),
        f"Each person answers up to {counted(plan.per_participant, 'question')} per dimension"
        f"{_shape(plan)}.",
    ]
    for column, title in power_tests(plan).items():
        fewest = table[table[column] >= ENOUGH].groupby("questions")["participants"].min()
        fewest = fewest.cummin().drop_duplicates()  # more questions, only where they save people
        if fewest.empty:
            verdict = (
                f"none of these studies reaches a power of {number(ENOUGH)}, and the best has "
                f"{number(int(100 * table[column].max()) / 100)}"
            )
        else:
            ways = (f"{n:,} people with {counted(q, 'question')}" for q, n in fewest.items())
            verdict = (
                f"a power of {number(ENOUGH)} takes {', or '.join(ways)} per dimension, among the "
                "sizes tried"
            )
        sentences.append(f"{title}: {verdict}.")
    return sentences


def _shape(plan: Plan) -> str:
    if plan.design is not None:
        return " in this study"
    if not TASKS[plan.task].relative:
        return f", each of one item on {plan.points} points"
    drawn = f"from {plan.items:,} items" if plan.items else "that are in no other question"
    roles = f"{counted(plan.targets, 'target')} and {counted(plan.distractors, 'distractor')}"
    return f" in the {plan.task} task, each of {roles} {drawn}"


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

"""A table of power, in sentences."""

import pandas as pd

from analysis.stats.cause import named
from analysis.stats.effects.terms import main_model
from analysis.stats.power.plan import Plan, tests_in
from analysis.stats.simulation import Effect
from analysis.stats.wording import number
from predictor.sense.questions import TASKS
from predictor.sense.selection.size import ENOUGH
from predictor.sense.wording import counted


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

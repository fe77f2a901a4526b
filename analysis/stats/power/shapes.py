"""The design that a plan describes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from analysis.stats.power.plan import Plan
from analysis.stats.simulation import in_turns
from predictor.sense.errors import SenseError
from predictor.sense.questions.design import ROLES, task_of


def designs_of(plan: Plan, rng: np.random.Generator) -> Iterator[tuple[int, pd.DataFrame]]:
    """With the questions per dimension of each. A planned shape has one dimension, for them all."""
    if plan.design is not None:
        counts = plan.design.groupby("modality")["question"].nunique()
        yield round(counts.median()), plan.design.reset_index(drop=True)
    else:
        yield from ((count, _shaped(plan, count, rng)) for count in sorted(set(plan.questions)))


def _shaped(plan: Plan, questions: int, rng: np.random.Generator) -> pd.DataFrame:
    """A matched design puts targets far above distractors, so roles stand for its ratings."""
    columns = {"task": plan.task, "scale_low": 1, "scale_high": plan.points, "modality": "any"}
    task, size = task_of(pd.DataFrame([columns])), plan.targets + plan.distractors
    if not task.relative:
        word = np.arange(questions)[:, None]
        target = word < max(round(questions * plan.targets / size), 1)
    elif flaw := task.flaw(size, plan.targets, ()):
        raise SenseError(f"Such a question {flaw}", "targets", "distractors")
    else:
        items = plan.items or questions * size
        targets = round(items * plan.targets / size)
        of_targets = in_turns(targets, questions, plan.targets, rng)
        others = targets + in_turns(items - targets, questions, plan.distractors, rng)
        word = np.hstack([of_targets, others])
        target = word < targets
    question = np.arange(questions).repeat(word.shape[1])
    rows = {"question": question, "word": word.ravel(), "role": np.where(target, *ROLES).ravel()}
    return pd.DataFrame(rows | columns)

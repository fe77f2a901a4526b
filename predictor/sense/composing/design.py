"""Items, dealt into questions."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from predictor.sense.composing.asking import checked_asks, checked_labels
from predictor.sense.composing.dealing import deal, meetings
from predictor.sense.composing.items import Items, items_of
from predictor.sense.composing.plan import Plan, plan_for, task_named
from predictor.sense.limits import check_seed
from predictor.sense.provenance import Composed
from predictor.sense.questions.design import task_columns


def compose_design(
    items: Items | pd.DataFrame | Iterable[str],
    task: str,
    ask: Mapping[str, str],
    points: Sequence[int] | int | None = None,
    labels: Mapping[str, str] | str = "",
    seed: int = 0,
    **shape: int | None,
) -> pd.DataFrame:
    """A design that shows each item equally often, on each dimension of `ask`.

    `labels` such as "small | big" go with all the dimensions, or are given by dimension. `shape`
    takes `set_size`, `picks` and `rounds`, or the `pages` and `people` from which those follow.
    """
    own, asks = items if isinstance(items, Items) else items_of(items), checked_asks(ask)
    plan = plan_for(task_named(task, points), len(own.table), len(asks), sounds=own.sounds, **shape)
    return dealt(own.table, plan, asks, checked_labels(labels, asks, plan), seed)[0]


def dealt(
    items: pd.DataFrame, plan: Plan, asks: Mapping[str, str], labels: Mapping[str, str], seed: int
) -> tuple[pd.DataFrame, Composed]:
    """The design, and what its dealing achieved."""
    rng = generator(seed)
    sets = deal(plan.items, plan.set_size, plan.rounds, rng)
    parts = []
    for number, (dimension, prompt) in enumerate(asks.items(), 1):
        tags = np.repeat([f"Q{number}.{at + 1}" for at in range(len(sets))], plan.set_size)
        # Any renaming of the items is dealt as well, and gives this dimension sets of its own.
        rows = items.iloc[rng.permutation(plan.items)[sets.ravel()]].reset_index(drop=True)
        own = {"question": tags, "modality": dimension, "prompt": prompt, "word": rows.pop("word")}
        own |= {"role": "", "rating": np.nan, **task_columns(plan.task)}
        if plan.picks > 1:
            own["picks"] = plan.picks
        if any(labels.values()):
            own["labels"] = labels[dimension]
        parts.append(pd.DataFrame(own).join(rows))
    record = Composed(items=plan.items, set_size=plan.set_size, rounds=plan.rounds)
    if plan.set_size > 1:
        record["meetings"] = list(meetings(sets))
    return pd.concat(parts, ignore_index=True), record


def generator(seed: int) -> np.random.Generator:
    check_seed(seed)
    return np.random.default_rng(seed)

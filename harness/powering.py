"""`power` beside the report's own test, run on whole simulated studies."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.stats.effects import effects
from analysis.stats.power.plan import Plan
from analysis.stats.power.simulation import power_table
from analysis.stats.significance import ALPHA
from analysis.stats.simulation import simulate_responses


class Case(NamedTuple):
    design: pd.DataFrame
    """Of one dimension."""
    people: int
    pages: int
    effect: float
    predictors: tuple[str, ...] = ()

    def repeated(self, dimensions):
        one = self.design
        copies = [
            one.assign(modality=f"d{n}", question=f"{n}." + one["question"].astype(str))
            for n in range(dimensions)
        ]
        return pd.concat(copies, ignore_index=True)

    def quick(self, dimensions):
        """Power before and after Holm's correction."""
        plan = Plan.of(self.repeated(dimensions), self.pages, [self.people], self.predictors)
        return power_table(self.effect, plan).loc[0, ["power", "power_holm"]].to_numpy(float)

    def full(self, dimensions, studies):
        design, found, first = self.repeated(dimensions), [], "".join(self.predictors[:1])
        for seed in range(studies):
            responses = simulate_responses(
                design, self.people, self.pages, self.effect, seed=seed, predictor=first
            )
            table = effects(responses, self.predictors or ["rating"])
            found.append(table.loc[table["term"] == (first or "rating"), ["p", "p_holm"]])
        return np.mean(pd.concat(found).to_numpy() < ALPHA, axis=0)

"""Power, as the share of simulated studies in which the report's test finds the effect.

Fitting the mixed model to thousands of studies would take minutes. So each study is drawn as what
that test rests on: the estimate, and how much its items and its people seem to differ.
"""

from statistics import fmean

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from analysis.stats.cause import standardised
from analysis.stats.effects.inference import KNOWN
from analysis.stats.effects.terms import main_model
from analysis.stats.power.layout import Layout, Precision, layouts
from analysis.stats.power.plan import Plan
from analysis.stats.power.shapes import designs_of
from analysis.stats.power.spread import Spread, spread_of
from analysis.stats.significance import ALPHA, holm
from analysis.stats.simulation import Effect
from predictor.sense.errors import SenseError
from predictor.sense.progress import Progress, silent

SIMULATIONS = 20_000


def power_table(
    effect: Effect | float,
    plan: Plan | None = None,
    seed: int = 0,
    simulations: int = SIMULATIONS,
    progress: Progress = silent,
) -> pd.DataFrame:
    """The chance of finding the effect in one dimension, per `questions` and `participants`.

    `power` is for the mixed model's test at .05. `power_holm` is for the report's claim, which
    corrects that test over the dimensions, here all with the same effect. `r` is about the
    correlation of mean marks with the predictor that such a study sees.

    >>> plan = Plan(participants=(281,), questions=(4, 14))
    >>> power_table(0.37, plan)[["questions", "participants", "power"]].round(1)
       questions  participants  power
    0          4           281    0.5
    1         14           281    0.9
    """
    effect = effect if isinstance(effect, Effect) else Effect(effect)
    plan = plan or Plan()
    if seed < 0:
        raise SenseError("The seed must be 0 or more.")
    rng, samples = np.random.default_rng(seed), sorted(set(plan.participants))
    designs = list(designs_of(plan, rng))
    rows: list[tuple[float, ...]] = []
    dimensions = [layouts(design, plan.predictors) for _, design in designs]
    largest = designs[-1][1]
    z = standardised(largest, main_model(largest, plan.predictors)[0])
    spread = spread_of(effect, largest, z, rng)
    copies = plan.modalities if plan.design is None else 1
    for (questions, _), each in zip(designs, dimensions, strict=True):
        shape = -(-simulations // (copies * len(each))), copies
        for people in samples:
            progress("Simulating studies", len(rows), len(designs) * len(samples))
            found = [layout.precision(spread, people, plan.per_participant) for layout in each]
            # The same draws in every cell, so that power never falls by chance as a study grows.
            draws = np.random.default_rng(seed)
            p = np.hstack([_p_values(spread.slope, one, shape, draws) for one in found])
            r = fmean(_seen_r(spread, one, people, plan.per_participant) for one in each)
            rows.append((questions, people, (p < ALPHA).mean(), (holm(p) < ALPHA).mean(), r))
    return pd.DataFrame(rows, columns=["questions", "participants", "power", "power_holm", "r"])


def _p_values(
    slope: float, precision: Precision | None, shape: tuple[int, int], rng: np.random.Generator
) -> np.ndarray:
    """Maximum likelihood's variances, never below 0, then corrected as `effects.inference` does."""
    if precision is None:
        return np.full(shape, np.nan)
    items, slopes, residual, item_df, people, terms = precision
    estimate = slope + np.sqrt(items + slopes + residual) * rng.standard_normal(shape)
    other_terms = (items + residual) * rng.gamma((terms - 1) / 2, 2, shape)
    people_df = (people - 1) * terms
    by_items = (items + residual) * rng.chisquare(item_df, shape) / (item_df + terms)
    by_people = (slopes / terms + residual) * rng.chisquare(people_df, shape) / people_df
    by_items, by_people = by_items.clip(residual), (by_people - residual).clip(0)
    restored = 1 + by_items / (by_items + by_people) * terms / item_df
    variance = by_items * restored + by_people
    doubt = restored**2 * (by_items**2 - KNOWN * residual**2) / item_df + by_people**2 / people_df
    df = variance**2 / doubt
    return fdtrc(terms, df, (estimate**2 + other_terms) / terms / variance)


def _seen_r(spread: Spread, layout: Layout, people: int, pages: int) -> float:
    each = max(people * min(pages * layout.share / layout.questions, 1), 1)
    kept = 1 - layout.relative * layout.questions / len(layout.rows)
    signal = spread.slope * layout.columns[:, 0].std()
    return signal / np.sqrt(signal**2 + kept * (spread.items + spread.noise / each))

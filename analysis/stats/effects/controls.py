"""The same model, put to the obvious objections."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from analysis.stats.effects.model import Row, tested
from analysis.stats.effects.sample import Sample, samples
from analysis.stats.effects.table import tabled
from analysis.stats.effects.terms import Variable, models_for, variable
from analysis.stats.responses import Responses
from predictor.sense.questions.design import ROLES, has_roles, rating_column

MOVES_SHARE, MOVES_SES = 0.2, 0.5


class Controls(NamedTuple):
    """Each table has the columns of `effects`, and is empty if the study lacks what it needs."""

    held: pd.DataFrame
    """The main model's effects with a `control` added, and whether that `moves` the `baseline`."""
    resemblance: pd.DataFrame
    """What resemblance to real words predicts alone."""
    within_roles: pd.DataFrame
    """The rating's effect among the words of each `role`."""
    crossed: pd.DataFrame
    """Each dimension's answers against the ratings on each dimension, which is `rated_on`."""

    def tables(self) -> dict[str, pd.DataFrame]:
        """Those with rows, under the names of their files."""
        return {f"effects_{name}": table for name, table in self._asdict().items() if len(table)}


def controls(responses: Responses, predictors: Sequence[str] = ()) -> Controls:
    """For the first of `models_for`. Resemblance and other ratings are columns of the design."""
    design = responses.design
    main = [variable(design, name) for name in next(iter(models_for(design, predictors)), [])]
    names = [each.name for each in main]
    pictured = "picture" in design and design["picture"].fillna("").ne("").any()
    rivals = ["length"] * (not pictured) + ["resemblance"] * ("resemblance" in design)
    held = {name: variable(design, name)._replace(per_sd=True) for name in rivals}
    rated_on = {
        dimension: variable(design, rating_column(dimension))._replace(name="rating", per_sd=True)
        for dimension in design["modality"].unique()
        if "rating" in names and rating_column(dimension) in design
    }
    rows: dict[str, list[Row]] = {name: [] for name in Controls._fields}
    for dimension, sample in samples(responses) if main else ():
        found: dict[str, list[Row]] = {name: [] for name in rows}
        found["held"] += _held(sample, main, [v for v in held.values() if v.name not in names])
        if "resemblance" in held:
            found["resemblance"] += tested(sample, [held["resemblance"]])
        if "rating" in names and has_roles(design):
            found["within_roles"] += _within_roles(sample, design)
        for other, ratings in rated_on.items() if len(rated_on) > 1 else ():
            found["crossed"] += [row | {"rated_on": other} for row in tested(sample, [ratings])]
        for name, some in found.items():
            rows[name] += [{"dimension": dimension} | row for row in some]
    return Controls(
        tabled(rows["held"], ["control"], ["baseline", "moves"]),
        tabled(rows["resemblance"]),
        tabled(rows["within_roles"], ["role"]),
        tabled(rows["crossed"], ["rated_on"]),
    )


def moves(baseline: float, se: float, estimate: float) -> bool:
    """Whether a control changed an estimate by over a fifth, and by over half its standard error.

    >>> moves(0.55, 0.2, 0.54), moves(0.55, 0.2, 0.3), moves(0.01, 0.2, 0.03)
    (False, True, False)
    """
    change = abs(estimate - baseline)
    return bool(change > MOVES_SHARE * abs(baseline) and change > MOVES_SES * se)


def _held(whole: Sample, main: list[Variable], rivals: list[Variable]) -> Iterator[Row]:
    baselines: dict[bytes, dict[str, Row]] = {}
    for rival in rivals:
        # The two estimates must come from the same items.
        known = rival.values.loc[whole.items.index].notna().to_numpy()
        if (key := known.tobytes()) not in baselines:
            baselines[key] = {row["term"]: row for row in tested(whole, main, known)}
        for row in tested(whole, [*main, rival]):
            if row["variable"] != rival.name:
                before = baselines[key].get(row["term"], {})
                baseline, se = (before.get(name, math.nan) for name in ("estimate", "se"))
                moved = moves(baseline, se, row.get("estimate", math.nan))
                yield row | {"control": rival.name, "baseline": baseline, "moves": moved}


def _within_roles(sample: Sample, design: pd.DataFrame) -> Iterator[Row]:
    """One model, of role and a slope in each role, so that it serves for pairs too."""
    role = variable(design, "role")
    roles, rating = role.values.loc[sample.items.index], sample.items["rating"]
    # Per SD of all the dimension's ratings, as in the main model.
    by_role = rating.groupby(roles)
    varies = by_role.transform("max") > by_role.transform("min")
    centred = (rating - by_role.transform("mean")) * varies / (rating.std() or 1)
    slopes = [Variable(f"the {name}s' rating", centred * (roles == name)) for name in ROLES]
    rows = {row["variable"]: row for row in tested(sample, [*slopes, role])}
    for name, slope in zip(ROLES, slopes, strict=True):
        row = rows[slope.name]
        unit = f"{sample.task.score_name} per SD of rating" * ("estimate" in row)
        yield row | {"role": name, "term": "rating", "variable": "rating", "unit": unit}

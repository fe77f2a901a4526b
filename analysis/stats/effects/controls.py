"""The same model, put to the obvious objections."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.stats.effects.layout import compared
from analysis.stats.effects.model import tested
from analysis.stats.effects.sample import Row, Sample, by_dimension
from analysis.stats.effects.table import tabled
from analysis.stats.effects.terms import Variable, main_model, variable
from analysis.stats.responses import Responses
from predictor.sense.grouping import grouped
from predictor.sense.questions.design import ROLES, SPELLING, has_roles, rating_column

MOVES_SHARE, MOVES_SES = 0.2, 0.5
CROSSED_COLUMNS = ["dimension", "rated_on", "r", "items", "source"]


class Controls(NamedTuple):
    """The first three have the columns of `effects`. Each is empty if the study cannot give it."""

    held: pd.DataFrame
    """The main model's effects with a `control` added, and whether that `moves` the `baseline`."""
    resemblance: pd.DataFrame
    """What resemblance to real words predicts alone."""
    within_roles: pd.DataFrame
    """The rating's effect among the words of each `role`."""
    crossed: pd.DataFrame
    """Descriptive: the `r` of each dimension's items with their ratings on each, `rated_on`.

    The `source` is the study's `model`, or else `spelling`: the shipped model's form head.
    """

    def tables(self) -> dict[str, pd.DataFrame]:
        """Those with rows, under the names of their files."""
        return {f"effects_{name}": table for name, table in self._asdict().items() if len(table)}


def controls(
    responses: Responses, predictors: Sequence[str] = (), main: pd.DataFrame | None = None
) -> Controls:
    """For the first of `models_for`. Resemblance and other ratings are columns of the design.

    `main` may be the table of `effects` with these predictors, which saves fitting it again.
    """
    design = responses.design
    asked = [variable(design, name) for name in main_model(design, predictors)]
    names = [each.name.casefold() for each in asked]
    rivals = dict(_rivals(design))
    held = [each for name, each in rivals.items() if name not in names]
    known = grouped([] if main is None else main.to_dict("records"), lambda row: row["dimension"])

    def rows_of(dimension: str, sample: Sample) -> Iterator[Row]:
        found: dict[str, Iterable[Row]] = {}
        found["held"] = _held(sample, asked, held, known.get(dimension, []))
        if "resemblance" in rivals:
            found["resemblance"] = tested(sample, [rivals["resemblance"]])
        if "rating" in names and has_roles(design):
            found["within_roles"] = _within_roles(sample, design)
        if "rating" in names:
            found["crossed"] = _crossed(sample, design)
        return (row | {"table": name} for name, some in found.items() for row in some)

    every = by_dimension(responses, rows_of) if asked else []
    rows = {name: [row for row in every if row["table"] == name] for name in Controls._fields}
    return Controls(
        tabled(rows["held"], ["control"], ["baseline", "moves"]),
        tabled(rows["resemblance"]),
        tabled(rows["within_roles"], ["role"]),
        pd.DataFrame(rows["crossed"], columns=CROSSED_COLUMNS),
    )


def moves(baseline: float, se: float, estimate: float) -> bool:
    """Whether a control changed an estimate by over a fifth, and by over half its standard error.

    >>> moves(0.55, 0.2, 0.54), moves(0.55, 0.2, 0.3), moves(0.01, 0.2, 0.03)
    (False, True, False)
    """
    change = abs(estimate - baseline)
    return bool(change > MOVES_SHARE * abs(baseline) and change > MOVES_SES * se)


def _rivals(design: pd.DataFrame) -> Iterator[tuple[str, Variable]]:
    for name in ["length", "resemblance"] if "resemblance" in design else ["length"]:
        rival = variable(design, name)
        if rival.values.dtype.kind == "f" and rival.values.nunique() > 1:
            yield name, rival._replace(per_sd=True)


def _held(
    sample: Sample, asked: list[Variable], rivals: list[Variable], main: list[Row]
) -> Iterator[Row]:
    for rival in rivals:
        # The two estimates must come from the same items.
        known = rival.values.loc[sample.items.index].notna().to_numpy()
        without = main if main and known.all() else tested(sample, asked, among=known)
        baselines = {row["term"]: row for row in without}
        for row in tested(sample, asked, [rival]):
            before = baselines.get(row["term"], {})
            baseline, se = (before.get(name, math.nan) for name in ("estimate", "se"))
            moved = moves(baseline, se, row.get("estimate", math.nan))
            yield row | {"control": rival.name.casefold(), "baseline": baseline, "moves": moved}


def _within_roles(sample: Sample, design: pd.DataFrame) -> Iterator[Row]:
    """One model, of role and a slope in each role, so that it serves for pairs too."""
    role = variable(design, "role")
    roles, rating = role.values.loc[sample.items.index], sample.items["rating"]
    by_role = rating.groupby(roles)
    varies = by_role.transform("max") > by_role.transform("min")
    # Per SD of all the dimension's ratings, as in the main model.
    centred = (rating - by_role.transform("mean")) * varies / (sample.sd(rating) or 1)
    slopes = [Variable(f"the {name}s' rating", centred * (roles == name)) for name in ROLES]
    for name, slope, row in zip(ROLES, slopes, tested(sample, slopes, [role]), strict=True):
        unit = row.get("unit", "").replace(f"unit of {slope.name}", "SD of rating")
        yield row | {"role": name, "term": "rating", "variable": "rating", "unit": unit}


def _crossed(sample: Sample, design: pd.DataFrame) -> Iterator[Row]:
    """Each item's mean mark against each rating, both taken within its questions."""
    dimensions = design["modality"].unique()
    for source, prefix in {"model": "", "spelling": SPELLING}.items():
        columns = {d: name for d in dimensions if (name := prefix + rating_column(d)) in design}
        if len(columns) < 2:
            continue
        for other, name in columns.items():
            ratings = pd.to_numeric(sample.items[name], errors="coerce").to_numpy(float)
            kept = sample.comparable(np.isfinite(ratings))
            units, first, unit = np.unique(sample.unit[kept], True, True)
            r = math.nan
            if len(units) > 2:
                both = np.column_stack([sample.mean_marks, ratings])[kept]
                r = pd.DataFrame(compared(sample, kept, both, unit)[first].round(9)).corr()[0][1]
            yield {"rated_on": other, "r": r, "items": len(units), "source": source}
        return

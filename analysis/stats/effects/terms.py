"""What an effect can be of."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.questions.design import (
    DISTRACTOR,
    aim_of,
    has_ratings,
    has_roles,
    lengths_in,
    task_of,
    variables_in,
)
from predictor.sense.wording import listing

MAX_LEVELS = 20
_BLANKS = ["", "NA", "NaN", "nan"]


class Variable(NamedTuple):
    name: str
    values: pd.Series
    """For each row of the design, or of one dimension: numbers or text, and NaN where unknown."""
    per_sd: bool = False
    """Whether its effect is given per standard deviation in the dimension, and not per unit."""
    sd: float = 0
    """That standard deviation, once it is known."""


def models_for(design: pd.DataFrame, predictors: Sequence[str] = ()) -> list[list[str]]:
    """The variables of each model: those named, together, or else the study's own, one by one.

    The first model is the one that the study was designed to test.

    >>> models_for(pd.DataFrame({"role": ["target", "distractor"], "rating": [.9, .1]}))
    [['rating'], ['role']]
    """
    if predictors:
        return [list(dict.fromkeys(variable(design, name).name for name in predictors))]
    own = {"rating": aim_of(design).by_rating, "role": has_roles(design)}
    return [[name] for name in own if own[name]]


def main_model(design: pd.DataFrame, predictors: Sequence[str] = ()) -> list[str]:
    """These predictors, or else the rating, or else the role, or else none."""
    return next(iter(models_for(design, predictors)), [])


def predictors_in(design: pd.DataFrame) -> list[str]:
    """The names that `variable` knows. `length` is the number of letters, unless it is a column."""
    own = {"rating": has_ratings(design), "role": has_roles(design)}
    names = [name for name in own if own[name]] + variables_in(design)
    return names if "length" in map(str.casefold, names) else [*names, "length"]


def variable(design: pd.DataFrame, name: str) -> Variable:
    """A column of numbers is numeric, even as text. Anything else is categorical."""
    known = predictors_in(design)
    if name not in known:
        name = next((each for each in known if each.casefold() == name.strip().casefold()), name)
    if name not in known:
        raise SenseError(
            f"The items have no variable {name!r}. Choose from {listing(known)}.", "predictor"
        )
    if name not in design:
        return Variable(name, lengths_in(design))
    values = design[name]
    if name == "role" and not values.eq(DISTRACTOR).any():
        values = values.replace("", DISTRACTOR)
    if values.dtype.kind not in "fiu":
        text = values.astype(str).str.strip()
        values = text.mask(values.isna() | text.isin(_BLANKS))
        numbers = pd.to_numeric(values, errors="coerce")
        if numbers.count() < values.count():
            _check_levels(name, values, numbers)
            return Variable(name, values)
        values = numbers
    values = values.astype(float)
    return Variable(name, values.where(np.isfinite(values)), per_sd=name == "rating")


def _check_levels(name: str, values: pd.Series, numbers: pd.Series) -> None:
    if (count := values.nunique()) > MAX_LEVELS:
        text = values[numbers.isna()].dropna().iloc[0]
        raise SenseError(
            f"{name} is not all numbers: it holds {text!r}. As categories it has {count:,}, and a "
            f"predictor can have {MAX_LEVELS}. Leave unknown values empty, or merge categories.",
            "predictor",
        )


def goes_with_cue(design: pd.DataFrame, values: pd.Series) -> bool:
    if "cue" not in design or design["cue"].nunique() < 2:
        return False
    return bool(values.groupby(design["cue"]).nunique().max() == 1)


def is_of_cue(design: pd.DataFrame, name: str) -> bool:
    """Whether a variable is the same for all a cue's options, and so can only shift choices."""
    return task_of(design).relative and goes_with_cue(design, variable(design, name).values)

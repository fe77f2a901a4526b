"""What an effect can be of, and how each is coded as columns of a model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.stats.wording import listing
from predictor.sense.errors import SenseError
from predictor.sense.questions.design import (
    DISTRACTOR,
    aim_of,
    has_ratings,
    has_roles,
    variables_in,
)

MAX_LEVELS = 20
_BLANKS = ["", "NA", "NaN", "nan"]


class Variable(NamedTuple):
    name: str
    values: pd.Series
    """For each row of the design, or of one dimension: numbers or text, and NaN where unknown."""
    per_sd: bool = False
    """Whether its effect is given per standard deviation in the dimension, and not per unit."""


class Term(NamedTuple):
    """A variable as the columns of a model, each with a row per item."""

    fixed: np.ndarray
    own: np.ndarray
    """What each person has an effect of. These columns share one variance."""
    scale: float
    """Turns a coefficient into the variable's units."""
    levels: list[str]
    """Empty for a number. The others are compared with the first."""


def models_for(design: pd.DataFrame, predictors: Sequence[str] = ()) -> list[list[str]]:
    """The variables of each model: those named, together, or else the study's own, one by one.

    The first model is the one that the study was designed to test.

    >>> models_for(pd.DataFrame({"role": ["target", "distractor"], "rating": [.9, .1]}))
    [['rating'], ['role']]
    """
    if predictors:
        return [[variable(design, name).name for name in dict.fromkeys(predictors)]]
    return [["rating"]] * aim_of(design).by_rating + [["role"]] * has_roles(design)


def predictors_in(design: pd.DataFrame) -> list[str]:
    """The names that `variable` knows. `length` is the number of letters, unless it is a column."""
    own = ["rating"] * has_ratings(design) + ["role"] * has_roles(design)
    return list(dict.fromkeys([*own, *variables_in(design), "length"]))


def variable(design: pd.DataFrame, name: str) -> Variable:
    """A column of numbers is numeric, even as text. Anything else is categorical."""
    if name not in (known := predictors_in(design)):
        raise SenseError(
            f"The items have no variable {name!r}. Choose from {listing(known)}.", "predictor"
        )
    if name not in design:
        return Variable(name, design["word"].str.len().astype(float))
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
            f"predictor can have {MAX_LEVELS}. Leave unknown values empty, or use fewer categories.",
            "predictor",
        )


def coded(values: pd.Series, unit: float = 1) -> Term:
    """Every column is centred, so that a person's slope says little about their mean.

    >>> coded(pd.Series(["b", "a"])).fixed.tolist()
    [[0.5], [-0.5]]
    """
    if values.dtype.kind == "f":
        numbers = values.to_numpy()[:, None]
        sd = numbers.std() if np.ptp(numbers) else np.inf
        column = (numbers - numbers.mean()) / sd
        return Term(column, column, unit / sd, [])
    codes, levels = pd.factorize(values, sort=True)
    marks = np.eye(len(levels))[codes]
    fixed = marks[:, 1:] - 1 / len(levels)
    return Term(fixed, marks if len(levels) > 2 else fixed, 1, list(levels))

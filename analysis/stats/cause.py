"""The variable that has a planned or simulated effect: its name, and its pull on each item."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from analysis.stats.effects.coding import shared_options
from analysis.stats.effects.terms import is_of_cue, main_model, variable
from predictor.sense.questions.design import has_roles
from predictor.sense.wording import listing


def named(predictors: Sequence[str]) -> str:
    own = {"rating": "its predicted rating", "role": "its role as target or distractor"}
    return listing(own.get(name, f"“{name}”") for name in predictors)


def cause_in(design: pd.DataFrame, predictor: str = "") -> str:
    """The variable that has the effect, if any does."""
    return next(iter(main_model(design, [predictor] if predictor else [])), "")


def standardised(design: pd.DataFrame, predictor: str) -> np.ndarray:
    """For each row, within its dimension. Categories are evenly spaced, in alphabetical order.

    An item without a value is average. A cue's variable is the same for all the options, so it
    draws people towards the targets, or else the options later in the alphabet.
    """
    if not predictor:
        return np.zeros(len(design))
    z = _z(variable(design, predictor).values, design)
    if is_of_cue(design, predictor):
        z = z * _z(drawn_to(design), design)
    return z


def drawn_to(design: pd.DataFrame) -> pd.Series:
    """The variable of the options whose pull a cue changes."""
    return design["role" if has_roles(design) and not shared_options(design) else "word"]


def _z(values: pd.Series, design: pd.DataFrame) -> np.ndarray:
    if values.dtype.kind != "f":
        values = values.rank(method="dense").astype(float)
    by_dimension = values.groupby(design["modality"], sort=False)
    spread = by_dimension.transform("std", ddof=0).clip(lower=1e-9)
    return ((values - by_dimension.transform("mean")) / spread).fillna(0).to_numpy()

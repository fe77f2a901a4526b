"""The ends of each column's scale. Mean ratings seldom reach them, so they may have to be asked."""

import re

import numpy as np
import pandas as pd

from predictor.sense.files.values import numbers
from predictor.sense.norms.names import is_sense

Scale = tuple[float, float]

SCALE_COLUMNS = ["scale_low", "scale_high"]
"""A file that has these states its scale, and all its other columns are ratings."""

_SLACK: dict[Scale, float] = {
    **{(0, 1): 0.25, (-1, 1): 0.5, (1, 5): 0.75, (0, 5): 0.99, (1, 7): 0.99, (0, 6): 0.99},
    **{(-3, 3): 1.5, (1, 9): 1.99, (0, 10): 0.99, (0, 100): 25, (100, 700): 99},
}
"""The usual scales, narrowest first, and how near to each end ratings must come to show it.

Any further off, and another scale would suit them as well.
"""
_IN_NAME = re.compile(r"[(\[] *([-+]?\d+) *(?:-|–|to) *([-+]?\d+) *[)\]]")


def stated_scale(cells: pd.DataFrame, file: str) -> Scale | None:
    """Takes its two columns out of `cells`."""
    columns = {name.lower(): name for name in cells}
    if not set(SCALE_COLUMNS) <= set(columns):
        return None
    low, high = (numbers(cells.pop(columns[name]), file) for name in SCALE_COLUMNS)
    return float(low.min()), float(high.max())


def named_scale(column: str) -> Scale | None:
    """
    >>> named_scale("Valence (-3 to 3)"), named_scale("Size [1-7]")
    ((-3.0, 3.0), (1.0, 7.0))
    """
    found = _IN_NAME.search(column.replace("−", "-"))
    return (float(found[1]), float(found[2])) if found else None


def narrowest(lowest: float, highest: float) -> Scale | None:
    return next(((low, high) for low, high in _SLACK if low <= lowest and highest <= high), None)


def usual_scales(ratings: pd.DataFrame) -> dict[str, Scale | None]:
    """Each column's scale, or None where that is not clear. The senses share one."""
    senses = [column for column in ratings if is_sense(column)]
    used = {
        column: np.unique(ratings[senses if column in senses else [column]].stack().dropna())
        for column in ratings
    }
    own = {column: narrowest(values[0], values[-1]) for column, values in used.items()}
    shown = [
        scale
        for scale in _SLACK
        if (holders := [used[column] for column in used if own[column] == scale])
        and _shows(np.unique(np.concatenate(holders)), scale)
    ]
    return {column: _among(values, shown) for column, values in used.items()}


def _shows(values: np.ndarray, scale: Scale) -> bool:
    """Whether ratings come near both ends, and not through a code for "missing", such as 99."""
    low, high = scale
    if len(values) > 4 and np.diff(values)[[0, -1]].max() > (high - low) * 0.4:
        return False
    if len(values) > 20 and high <= 10 and values[0] == 0 and values[1] >= 1:  # 0 for "not rated"
        return False
    return bool(max(values[0] - low, high - values[-1]) <= _SLACK[scale])


def _among(values: np.ndarray, shown: list[Scale]) -> Scale | None:
    """A column's scale, given those that the file shows. It may use only part of a wide one."""
    if not (own := narrowest(values[0], values[-1])):
        return None
    low, high = own
    width = high - low
    wider = [
        each for each in shown if each != own and each[0] <= values[0] <= values[-1] <= each[1]
    ]
    reaches = values[0] - low <= 0.14 * width and high - values[-1] <= 0.04 * width
    # On a scale of strength, from 0, it is common for no word to come near the top.
    strength = [scale for scale in wider if scale[0] == 0 and scale[1] < 1.6 * width]
    if strength and not (reaches and low):
        return strength[0] if len(strength) == 1 else None
    if wider:
        return own if reaches and not strength and own in shown else None
    return own if own in shown and values[-1] - values[0] > 0.25 * width else None

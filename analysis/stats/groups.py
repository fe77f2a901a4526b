"""Rows that belong together. A grouping is an array of codes from 0, with none unused."""

import numpy as np
import pandas as pd


def groups_of(*keys: pd.Series | np.ndarray) -> np.ndarray:
    """Each row's combination of values, numbered in order of appearance.

    >>> groups_of(pd.Series([*"aabb"]), np.array([1, 2, 1, 1])).tolist()
    [0, 1, 2, 2]
    """
    codes = np.zeros(len(keys[0]), np.int64)
    for key in keys:
        own, levels = pd.factorize(key, use_na_sentinel=False)
        codes = pd.factorize(codes * len(levels) + own)[0]
    return codes


def is_within(fine: pd.Series | np.ndarray, coarse: pd.Series | np.ndarray) -> bool:
    """Whether each value of `fine` goes with one value of `coarse`."""
    return bool(groups_of(fine, coarse).max() == groups_of(fine).max())


def firsts(groups: np.ndarray) -> np.ndarray:
    """Where each group first appears."""
    first = np.full(groups.max(initial=-1) + 1, len(groups) - 1)
    np.minimum.at(first, groups, np.arange(len(groups)))
    return first


def differs(values: pd.Series | np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Whether each value is not the first of its group."""
    codes = pd.factorize(values)[0]
    return codes != codes[firsts(groups)][groups]

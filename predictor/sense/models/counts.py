"""Runs of letters as the columns of a matrix."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from predictor.sense.files.arrays import unpacked

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def columns_of(grams: np.ndarray) -> dict[str, int]:
    return {gram: column for column, gram in enumerate(unpacked(grams)) if gram}


def counts_of(words: Iterable[list[str]], columns: Mapping[str, int]) -> csr_array:
    """How often each word holds each of the known runs of letters. A word comes as its runs."""
    from scipy.sparse import csr_array

    found: list[int] = []
    ends = [0]
    for grams in words:
        found += [column for column in map(columns.get, grams) if column is not None]
        ends.append(len(found))
    arrays = np.ones(len(found), np.float32), np.array(found, np.int32), np.array(ends, np.int32)
    counts = csr_array(arrays, shape=(len(ends) - 1, len(columns)))
    counts.sum_duplicates()
    return counts

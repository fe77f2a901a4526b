"""Sums and means by group."""

import numpy as np
import pandas as pd
from scipy import sparse


def indicators(codes: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(codes)), codes, np.arange(len(codes) + 1)))


def sums(codes: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return np.column_stack([np.bincount(codes, column) for column in columns.T])


def means(codes: np.ndarray, columns: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each row gets its group's."""
    return (sums(codes, columns * weights[:, None]) / np.bincount(codes, weights)[:, None])[codes]


def pooled(
    person: np.ndarray, item: np.ndarray, mark: np.ndarray, count: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The same four, with one mean mark for each person and item."""
    span = int(item.max()) + 1
    cell, keys = pd.factorize(person.astype(np.int64) * span + item)
    counts = np.bincount(cell, count)
    return keys // span, keys % span, np.bincount(cell, mark * count) / counts, counts

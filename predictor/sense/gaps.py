"""Norms with gaps: a word may be rated on some dimensions and not on others."""

from collections import defaultdict

import numpy as np


def rated_together(ratings: np.ndarray) -> list[tuple[np.ndarray, list[int]]]:
    """Each set of rows with the columns that rate just those. Norms without gaps have one.

    >>> rated_together(np.array([[1, np.nan, 2], [3, 4, 5]]))
    [(array([0, 1]), [0, 2]), (array([1]), [1])]
    """
    rated, groups = ~np.isnan(ratings.T), defaultdict(list)
    for column, rows in enumerate(rated):
        groups[rows.tobytes()].append(column)
    return [(np.flatnonzero(rated[columns[0]]), columns) for columns in groups.values()]

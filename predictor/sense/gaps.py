"""Norms with gaps: a word may be rated on some dimensions and not on others."""

from collections import defaultdict

import numpy as np


def rated_together(ratings: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each set of rows with the columns that rate just those. Norms without gaps have one.

    >>> rated_together(np.array([[1, np.nan, 2], [3, 4, 5]]))
    [(array([0, 1]), array([0, 2])), (array([1]), array([1]))]
    """
    rated, groups = ~np.isnan(ratings.T), defaultdict(list)
    for column, rows in enumerate(rated):
        groups[rows.tobytes()].append(column)
    return [(np.flatnonzero(rated[each[0]]), np.array(each)) for each in groups.values()]

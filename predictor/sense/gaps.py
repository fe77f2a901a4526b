"""Norms with gaps: a word may be rated on some dimensions and not on others."""

import numpy as np

from predictor.sense.grouping import grouped


def rated_together(ratings: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each set of rows with the columns that rate just those. Norms without gaps have one.

    >>> rated_together(np.array([[1, np.nan, 2], [3, 4, 5]]))
    [(array([0, 1]), array([0, 2])), (array([1]), array([1]))]
    """
    rated = ~np.isnan(ratings.T)
    groups = grouped(range(len(rated)), lambda column: rated[column].tobytes())
    return [(np.flatnonzero(rated[each[0]]), np.array(each)) for each in groups.values()]

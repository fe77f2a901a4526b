"""Do the words that share a form rate differently from other words of the same length?

The test is a permutation test within word length. Most norms are very skewed (few words have
a taste) and most forms have few words, so a t-test's far tail, where the false discovery rate
is decided, is wrong by orders of magnitude. Shuffling enough times to reach that tail would
take hours. The saddlepoint approximation (Barndorff-Nielsen's r*) reaches it directly.
"""

import numpy as np
import pandas as pd
from scipy import sparse, special, stats

# Exponential tilts at which each tail is worked out, in units of one over the ratings' SD.
_TILTS = np.geomspace(1e-3, 30, 80)


class Groups:
    """Sets of words, as a 0/1 matrix of forms by words, and each word's length."""

    def __init__(self, members: sparse.csr_array, lengths: np.ndarray) -> None:
        self.members = members
        _, self._stratum, self._sizes = np.unique(lengths, return_inverse=True, return_counts=True)
        self._strata = sparse.csr_array(
            (np.ones(len(lengths)), (self._stratum, np.arange(len(lengths)))),
            (len(self._sizes), len(lengths)),
        )
        self._rows = np.split(self._strata.indices, self._strata.indptr[1:-1])
        self._counts = (members @ self._strata.T).toarray()
        self._others = 1 - self._counts / self._sizes

    def links(self, ratings: np.ndarray) -> pd.DataFrame:
        """Per form: `effect`, its 95% interval `ci_low` to `ci_high`, and a two-sided `p`.

        The effect is the form's coefficient in `rating ~ form + C(length)`. It is NaN for a
        form that no word of the same length lacks.
        """
        residuals = ratings - (self._strata @ ratings / self._sizes)[self._stratum]
        totals = self.members @ residuals
        weights = (self._counts * self._others).sum(axis=1)
        weights[weights == 0] = np.nan
        effect = totals / weights

        squares = self._strata @ residuals**2
        shuffled = (self._counts * self._others) @ (squares / np.maximum(self._sizes - 1, 1))
        words = self._counts.sum(axis=1)
        own = (self.members @ residuals**2 - totals**2 / words) / (words - 1)
        # A real link spreads a form's words out, and a few words can look alike by luck.
        error = np.sqrt(np.maximum(own * weights, shuffled)) / weights
        margin = stats.t.ppf(0.975, words - 1) * error

        p = np.ones(len(totals))
        varies = shuffled > 1e-18
        if varies.any():
            # The saddlepoint draws words with replacement and a shuffle without, so scale to it.
            drawn = self._counts[varies] @ (squares / self._sizes)
            spread, counts = residuals.std(), self._counts[varies]
            scale = np.sqrt(drawn / shuffled[varies]) / spread
            # A continuity correction, for norms with few distinct values, such as yes or no.
            half_step = np.diff(np.unique(ratings)).min() / 2
            above, below = (
                self._tail(
                    way * residuals / spread, (way * totals[varies] - half_step) * scale, counts
                )
                for way in (1, -1)
            )
            p[varies] = 2 * np.minimum(above, below)
        return pd.DataFrame(
            {"effect": effect, "ci_low": effect - margin, "ci_high": effect + margin, "p": p}
        )

    def _tail(self, residuals: np.ndarray, totals: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """The chance that words drawn at random, so many of each length, sum to as much."""
        peak, moments = [], []
        for rows in self._rows:
            values, repeats = np.unique(residuals[rows], return_counts=True)
            peak.append(values[-1])
            tilted = np.exp(np.outer(values - values[-1], _TILTS).clip(min=-600))
            moments.append((repeats * values ** np.arange(3)[:, None]) @ tilted)
        mass, first, second = np.stack(moments, axis=1)
        mean = first / mass
        cumulant = counts @ (np.log(mass / self._sizes[:, None]) + np.outer(peak, _TILTS))
        sums = counts @ mean
        variance = counts @ np.maximum(second / mass - mean**2, 0)

        w = np.sqrt(np.maximum(2 * (_TILTS * sums - cumulant), 1e-12))
        v = np.maximum(_TILTS * np.sqrt(variance), 1e-6)
        # Near the largest possible sum v collapses, and the Chernoff bound is then the closer.
        z = np.maximum(w + np.log(v / w) / w, -special.ndtri_exp(-(w**2) / 2))
        z = np.maximum.accumulate(z, axis=1)
        reached = [np.interp(*row, left=0) for row in zip(totals, sums, z, strict=True)]
        return np.minimum(special.ndtr(-np.array(reached)), 0.5)

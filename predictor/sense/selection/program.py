"""The integer program that picks one modality's words, solved by SciPy's HiGHS.

Linear relaxations price every candidate and bring the promising ones into a shortlist, on which
the integer program is solved. Work is bounded by counts and never by the clock, so a slow machine
picks the same words as a fast one.
"""

from math import gcd

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, linprog, milp

from predictor.sense.selection import constraints as limits
from predictor.sense.selection.features import (
    cues,
    ending_matrix,
    holders,
    near_twins,
    same_family,
    same_seed,
)

PRICING_ROUNDS = 12
SPARES = 60  # per role: candidates added in a round of pricing, and kept beyond those needed
NODES = 300

# A constraint may be broken at a price. So there is always a nearest miss to report.
PRICE_OF_A_GAP = 10.0
PRICE_OF_A_MISSING_WORD = 1e5


class Program:
    """Choose the words of greatest total `merit`, with `needed` of each `role`."""

    def __init__(self, words: pd.DataFrame, needed: dict[str, int], form: str) -> None:
        self.words = words["word"].to_numpy(object)
        self.seeds = words["seed_word"].to_numpy(object)
        covariates = words[limits.covariates(words.columns)].to_numpy(float).T
        spread = covariates.std(axis=1, keepdims=True)
        centred = covariates - covariates.mean(axis=1, keepdims=True)
        self.standard = centred / np.where(spread > limits.ROUNDING, spread, 1)
        self.sides = np.array([words["role"] == role for role in needed])
        self.needed = np.array(list(needed.values()))
        self.lengths = words["word"].str.len().to_numpy()
        self.endings = ending_matrix(self.words.tolist(), form)
        self.bars_families = limits.bars_families(words.columns, form)
        self.cues = holders(cues(words) if self.bars_families else [[]] * len(words))
        # Weighted sums are differences in means times `scale`, and whole for lengths and endings.
        t, d = self.needed
        self.scale = t * d // gcd(t, d)
        self.weights = np.where(self.sides[0], self.scale // t, -self.scale // d)

    def solve(
        self, merit: np.ndarray, margin: float, same_lengths: bool, breadth: int
    ) -> np.ndarray:
        """The positions of the chosen words.

        A standardised difference is not linear, so the raw difference is held to `margin` of what
        the relaxation's SD allows. `same_lengths` gives both roles the same share of each length.
        `breadth` lengthens the shortlist.
        """
        rows, bounds = self._rows(same_lengths)
        shortlist = self._best(-merit, self.needed + SPARES)
        share = np.isin(shortlist, self._best(-merit, self.needed)).astype(float)
        for _ in range(PRICING_ROUNDS):
            bounds[: len(self.standard)] = margin * self._allowed(shortlist, share)
            used, costs, matrix, upper, ceilings = self._model(rows, bounds, shortlist, merit)
            ranges = np.column_stack([np.zeros_like(ceilings), ceilings])
            relaxed = linprog(costs, matrix, upper, bounds=ranges, options={"presolve": False})
            duals = relaxed.ineqlin.marginals
            above, below = duals[: 2 * len(used)].reshape(2, -1)
            prices = np.zeros(len(bounds))
            prices[used] = above - below
            reduced = -merit - prices @ rows
            reduced[shortlist] = (costs - duals @ matrix)[: len(shortlist)]
            outside = reduced.copy()
            outside[shortlist] = np.inf
            entering = self._best(outside, [SPARES, SPARES])
            if outside[entering].min(initial=0) > -1e-7:
                break
            share = np.r_[relaxed.x[: len(shortlist)], np.zeros(len(entering))]
            shortlist = np.r_[shortlist, entering]
        shortlist = np.sort(self._best(reduced, 2 * self.needed + breadth * SPARES))
        _, costs, matrix, upper, ceilings = self._model(rows, bounds, shortlist, merit)
        result = milp(
            costs,
            constraints=LinearConstraint(matrix, ub=upper),
            integrality=np.arange(len(costs)) < len(shortlist),
            bounds=Bounds(0, ceilings),
            # Presolve saves little here, and can make HiGHS print to standard output.
            options={"mip_rel_gap": 0, "node_limit": NODES, "presolve": False},
        )
        return shortlist[result.x[: len(shortlist)] > 0.5]

    def _rows(self, same_lengths: bool) -> tuple[sparse.csc_array, np.ndarray]:
        """Sums and their bounds: covariates, length, endings, each role's cues, the two counts."""
        lengths = self.lengths - int(self.lengths.mean())
        parts = [
            (self.standard, 0.0),
            (lengths[None], limits.LENGTH_GAP),
            (self.endings, limits.ending_limit(limits.ENDING_GAP, *self.needed)),
        ]
        if same_lengths:
            parts.append((np.unique(lengths)[:, None] == lengths, 0.0))
        gaps = sparse.vstack([sparse.csc_array(part) for part, _ in parts]) * self.weights
        bounds = np.concatenate([np.full(part.shape[0], gap) for part, gap in parts])
        whole = np.floor(bounds * self.scale + limits.ROUNDING)
        shared = [self.cues * side for side in self.sides]
        most = np.repeat(list(map(limits.cue_limit, self.needed)), self.cues.shape[0])
        rows = sparse.vstack([gaps, *shared, sparse.csc_array(self.sides)], "csc")
        rows.eliminate_zeros()
        return rows, np.r_[whole, most, self.needed]

    def _allowed(self, shortlist: np.ndarray, share: np.ndarray) -> np.ndarray:
        """The bound on each covariate's row, were the words chosen in these shares."""
        squares = np.zeros(len(self.standard))
        for side in self.sides[:, shortlist]:
            values, weights = self.standard[:, shortlist[side]], share[side]
            squares += (values - values @ weights[:, None] / weights.sum()) ** 2 @ weights
        return limits.STANDARDISED_GAP * self.scale * np.sqrt(squares / share.sum())

    def _best(self, cost: np.ndarray, counts: np.ndarray | list[int]) -> np.ndarray:
        """The positions of each role's cheapest words."""
        best = []
        for side, count in zip(self.sides, counts, strict=True):
            at = np.flatnonzero(side & np.isfinite(cost))
            best.append(at[np.argpartition(cost[at], count)[:count]] if len(at) > count else at)
        return np.concatenate(best)

    def _model(
        self, rows: sparse.csc_array, bounds: np.ndarray, shortlist: np.ndarray, merit: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, sparse.csr_array, np.ndarray, np.ndarray]:
        """The rows used, then the costs, matrix, row limits and ceilings over the shortlist.

        Each row used appears twice, bounded above and below, and has one slack column.
        """
        listed = rows[:, shortlist].tocsr()
        reach = np.maximum(listed.maximum(0).sum(axis=1), -listed.minimum(0).sum(axis=1))
        is_count = np.arange(len(bounds)) >= len(bounds) - 2
        used = np.flatnonzero((reach > bounds) | is_count)
        listed, upper, is_count = listed[used], bounds[used], is_count[used]
        slack = -sparse.eye_array(len(used))
        clashes = self._clashes(shortlist)
        matrix = sparse.block_array(
            [[listed, slack], [-listed, slack], [clashes, None]], format="csr"
        )
        is_cue = used >= len(bounds) - 2 - 2 * self.cues.shape[0]
        prices = np.select(
            [is_count, is_cue], [PRICE_OF_A_MISSING_WORD, limits.LAST_RESORT], PRICE_OF_A_GAP
        )
        return (
            used,
            np.r_[-merit[shortlist], prices],
            matrix,
            np.r_[upper, np.where(is_count, -upper, upper), np.ones(clashes.shape[0])],
            np.r_[np.ones(len(shortlist)), np.full(len(used), np.inf)],
        )

    def _clashes(self, shortlist: np.ndarray) -> sparse.csr_array:
        """A row for each group of words that are all twins, siblings or kin of each other."""
        words, seeds = self.words[shortlist].tolist(), self.seeds[shortlist].tolist()
        clash = near_twins(words, words) | same_seed(seeds, seeds)
        if self.bars_families:
            clash |= same_family(words, words)
        np.fill_diagonal(clash, False)
        uncovered = clash.copy()
        groups = []
        # One row for a whole group binds the relaxation far better than a row for each pair.
        for i, j in np.argwhere(np.triu(clash)):
            if uncovered[i, j]:
                group, joinable = [i, j], clash[i] & clash[j]
                while joinable.any():
                    group.append(joinable.argmax())
                    joinable &= clash[group[-1]]
                uncovered[np.ix_(group, group)] = False
                groups.append(group)
        members = np.array([i for group in groups for i in group], dtype=int)
        starts = np.cumsum([0, *map(len, groups)])
        return sparse.csr_array((np.ones(len(members)), members, starts), (len(groups), len(words)))

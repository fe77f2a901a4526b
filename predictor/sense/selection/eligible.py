"""Which words of a pool may be a modality's targets, and which its distractors."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.pools.pool import Pool
from predictor.sense.selection.constraints import EASE, HIGH_ELSEWHERE, LAST_RESORT, PAPER_THRESHOLD
from predictor.sense.selection.features import near_twins
from predictor.sense.words.wordlikeness import FLOOR


class Eligible:
    """A pool's words under one preset's rule, less the `excluded` and their near twins."""

    def __init__(self, pool: Pool, preset: str, excluded: Sequence[str] = ()) -> None:
        self.preset = preset
        self.dimensions = list(pool.dimensions)
        # Below its floor, an extract cannot tell which word is the next highest.
        self._floors = pool.provenance["extract"]["floors"] if "extract" in pool.provenance else {}
        rated = pool.table[self.dimensions].notna().all(axis=1).to_numpy()
        if not rated.any():
            raise SenseError("The pool has no rated words.")
        rated = rated & ~near_twins(pool.table["word"].tolist(), excluded).any(axis=1)
        if not rated.any():
            raise SenseError("Every word of the pool is excluded. Use another pool.")
        table = pool.table[rated].reset_index(drop=True)
        self._pool, self._rated = pool, rated
        self.words = table["word"]
        self.ratings = table[self.dimensions].to_numpy(float)
        # A screened pool is rich in extremes, so ranks come from its random sample.
        sample = np.sort(pool.sample[self.dimensions].dropna().to_numpy(float), axis=0)
        below = [np.searchsorted(*pair) for pair in zip(sample.T, self.ratings.T, strict=True)]
        self.ranks = 1 - np.column_stack(below) / len(sample)
        self.medians = np.median(sample, axis=0)
        self.giveaways = pool.giveaways[self.dimensions].to_numpy(bool)[rated]

    def best_words(self, modality: str, count: int) -> pd.Series:
        """The highest-rated words that do not give the modality away."""
        at = self.dimensions.index(modality)
        order = np.lexsort((-self.ratings[:, at], self.giveaways[:, at]))
        return self.words.iloc[order[:count]]

    def for_modality(self, modality: str) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The possible targets and distractors. A higher `merit` suits the role better."""
        at = self.dimensions.index(modality)
        rating = self.ratings[:, at]
        words = self._pool.on(modality)[self._rated].reset_index(drop=True)
        high_elsewhere, telling = np.ones(len(words), bool), np.zeros(len(words), bool)
        if len(self.dimensions) > 1:
            # A model's ratings run high for some modalities and low for others, so `matched` ranks.
            standing = self.ratings.copy() if self.preset == "paper" else -self.ranks
            standing[:, at] = -np.inf
            other = np.arange(len(words)), standing.argmax(axis=1)
            words["other_modality"] = np.array(self.dimensions, dtype=object)[other[1]]
            words["other_rating"] = self.ratings[other]
            if self.preset == "paper":
                high_elsewhere = self.ratings[other] > PAPER_THRESHOLD
            else:
                words["other_rank"] = self.ranks[other]
                high_elsewhere = self.ranks[other] <= HIGH_ELSEWHERE
                # People would rule out `footskagged` for hearing as readily as they would pick it
                # for feet. A ban would leave a small pool too few distractors.
                telling = self.giveaways[other]

        if self.preset == "paper":
            target = rating > max(PAPER_THRESHOLD, self._floors.get(modality, 0))
            distractor = rating < PAPER_THRESHOLD
        else:
            high = rating > self.medians[at]
            target, distractor = high & ~self.giveaways[:, at], ~high & ~self.giveaways[:, at]
        likeness = words.get("wordlikeness", FLOOR) if self.preset == "matched" else FLOOR
        ease = EASE * likeness - LAST_RESORT * (likeness < FLOOR)
        return (
            words.assign(merit=ease + rating)[target],
            words.assign(merit=ease - rating - LAST_RESORT * telling)[distractor & high_elsewhere],
        )

"""Where a pool's slow steps happen."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from predictor.sense.models.model import Model
from predictor.sense.nonces.candidates import Candidates
from predictor.sense.progress import Progress


@dataclass
class Workshop:
    """Takes each step here and now. A job's keeps their results, and shares them among workers."""

    model: Model
    progress: Progress

    def candidates(self, find: Callable[[], Candidates]) -> Candidates:
        return find()

    def keep(self, name: str, compute: Callable[[], np.ndarray]) -> np.ndarray:
        return compute()

    def rate(self, stage: str, words: list[str]) -> np.ndarray:
        return self.model.rate(words, lambda _, done, total: self.progress(stage, done, total))

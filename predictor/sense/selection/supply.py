"""How large a study a pool can supply, modality by modality."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from predictor.sense.limits import MAX_QUESTIONS_PER_MODALITY
from predictor.sense.pools.pool import Pool, load_pool
from predictor.sense.pools.store import POOLS
from predictor.sense.selection.eligible import Eligible
from predictor.sense.selection.settings import DEFAULTS
from predictor.sense.words.ngrams import family_heads

_ROOM = 2
"""Matching needs a choice: about this many unrelated words for each that it takes."""


def supply(pool: Pool) -> dict[str, int]:
    """About how many matched questions of the usual shape each modality could have, on its own."""
    candidates = Eligible(pool, "matched")
    return {name: _questions(candidates.for_modality(name)) for name in pool.dimensions}


def stored_supply(name: str) -> dict[str, int]:
    """`supply`, worked out once: a stored pool never changes."""
    return _remembered(POOLS.folder(name))


@cache
def _remembered(folder: Path) -> dict[str, int]:
    return supply(load_pool(folder.name))


def _questions(sides: Sequence[pd.DataFrame]) -> int:
    most = MAX_QUESTIONS_PER_MODALITY
    for side, each in zip(sides, (DEFAULTS.targets, DEFAULTS.distractors), strict=True):
        unrelated = sum(family_heads(side.drop_duplicates("seed_word")["word"].tolist()))
        most = min(most, unrelated // (each * _ROOM))
    return most

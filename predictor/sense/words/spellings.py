"""Words as arrays of letter codes, for work on many at once."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from predictor.sense.grouping import grouped

edit_distances = partial(cdist, scorer=Levenshtein.distance)


def by_length(words: Sequence[str]) -> dict[int, tuple[np.ndarray, np.ndarray]]:
    """For each length: where its words stand in `words`, and their code points, a row each."""
    places = grouped(range(len(words)), lambda at: len(words[at]))
    groups = {}
    for length, some in sorted(places.items()):
        codes = np.frombuffer("".join([words[at] for at in some]).encode("utf-32-le"), "<u4")
        groups[length] = np.array(some), codes.reshape(len(some), length)
    return groups


def hashes(codes: np.ndarray) -> np.ndarray:
    """A 64-bit key for each run of codes along the last axis. Equal runs have equal keys."""
    keys = np.ones(codes.shape[:-1], dtype=np.uint64)
    for at in range(codes.shape[-1]):
        keys ^= codes[..., at]
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys

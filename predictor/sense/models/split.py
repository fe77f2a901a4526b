"""The part of the norms that a word belongs to."""

import hashlib

from predictor.sense.words.plain import normalise

TRAIN, DEV, TEST = PARTS = ("train", "dev", "test")


def part_of(word: str) -> str:
    """A 70/15/15 split by hash, so that a word stays in its part whatever the vocabulary."""
    bucket = int(hashlib.sha256(normalise(word).encode()).hexdigest()[:8], 16) % 100
    return TRAIN if bucket < 70 else DEV if bucket < 85 else TEST

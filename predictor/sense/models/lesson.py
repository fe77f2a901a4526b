"""What a model has learned from people's answers: a linear step after its heads."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from predictor.sense.files.arrays import packed
from predictor.sense.models.counts import columns_of, counts_of
from predictor.sense.words.ngrams import runs
from predictor.sense.words.plain import normalise

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Impression(NamedTuple):
    """What a model has made of some words so far. Each array has a row for each word."""

    words: Sequence[str]
    vectors: np.ndarray
    heads: np.ndarray
    """By word, head and dimension."""
    ratings: np.ndarray


@dataclass(frozen=True)
class Lesson:
    """Its `slopes` have a row for each feature, and a column for each of the model's dimensions."""

    spec: dict[str, Any]
    weights: dict[str, np.ndarray]

    @classmethod
    def on(cls, grams: Sequence[str], known: int, **weights: np.ndarray) -> Lesson:
        """`known` is how many dimensions the model had before."""
        return cls({"kind": "lesson", "known": known}, {"grams": packed(grams), **weights})

    def apply(self, seen: Impression) -> np.ndarray:
        known = np.isfinite(seen.ratings).all(axis=1, keepdims=True)
        ratings = self.features(seen) @ self.weights["slopes"] + self.weights["intercept"]
        return np.where(known, ratings.clip(0, 1), np.nan)

    def screen(self, words: Sequence[str], ratings: np.ndarray) -> np.ndarray:
        """Roughly, and up to a constant, from spelling and the ratings alone."""
        slopes, grams = self.weights["slopes"], self._spelling(words)
        spelled = grams @ slopes[len(slopes) - grams.shape[1] :]
        return np.pad(ratings, [(0, 0), (0, slopes.shape[1] - ratings.shape[1])]) + spelled

    def features(self, seen: Impression) -> csr_array:
        """The `traits`, side by side, and then the runs of letters."""
        from scipy.sparse import csr_array, hstack

        known = np.nan_to_num(np.hstack([*traits(seen).values()], dtype=np.float32))
        return hstack([csr_array(known), self._spelling(seen.words)], "csr")

    @cached_property
    def _columns(self) -> dict[str, int]:
        return columns_of(self.weights["grams"])

    def _spelling(self, words: Sequence[str]) -> csr_array:
        counts = counts_of(map(grams_in, words), self._columns)
        lengths = np.array(list(map(len, words)), np.float32)
        counts.data /= np.sqrt(lengths).repeat(np.diff(counts.indptr))
        return counts


def traits(seen: Impression) -> dict[str, np.ndarray]:
    vectors = seen.vectors[:, 0]
    return {
        "ratings": seen.ratings,
        "heads": seen.heads.reshape(len(vectors), -1),
        "length": np.array([[len(word) / 20] for word in seen.words]),
        "vector": vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9),
    }


def grams_in(word: str) -> list[str]:
    """
    >>> grams_in("ki")
    ['k', 'i', ' k', 'ki', 'i ', ' ki', 'ki ', ' ki ']
    """
    return [*word, *runs(f" {word} ", 2, 4)]


def digests(words: Sequence[str]) -> np.ndarray:
    """A model must know its study's words again, but has no need to list them."""
    hashes = (hashlib.sha256(normalise(word).encode()).digest()[:8] for word in words)
    return np.frombuffer(b"".join(hashes), "<i8")

"""Heads turn a word's vector or its spelling into ratings. They need no torch once fitted."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import safetensors.numpy

from predictor.sense.files.arrays import packed
from predictor.sense.gaps import rated_together
from predictor.sense.models.counts import columns_of, counts_of
from predictor.sense.models.lesson import Lesson
from predictor.sense.words.ngrams import runs

Weights = dict[str, np.ndarray]

HIDDEN_LAYERS = ("hidden", "second")

_ACCENTS = re.compile("[\u0300-\u036f]")
_RIDGE_PENALTIES = (0.5, 1.0, 2.0, 4.0)


@dataclass(frozen=True)
class NetworkHead:
    """A small network over some of the poolings in a word's vectors, set side by side."""

    spec: dict[str, Any]
    weights: Weights

    def predict(self, words: Sequence[str], vectors: np.ndarray) -> np.ndarray:
        w, relu = self._floats, self.spec["activation"] == "relu"
        values = (view_of(vectors, self.spec["view"]) - w["centre"]) / w["spread"]
        for layer in (name for name in HIDDEN_LAYERS if name in w):
            values = values @ w[layer].T + w[f"{layer}_bias"]
            values = np.maximum(values, 0) if relu else _gelu(values)
        values = values @ w["output"].T + w["output_bias"]
        return np.clip(values, 0, 1) if relu else 0.5 + 0.5 * np.tanh(values / 2)

    @cached_property
    def _floats(self) -> Weights:
        return {name: array.astype(np.float32) for name, array in self.weights.items()}


@dataclass(frozen=True)
class FormHead:
    """Ridge regression on the TF-IDF of a word's character 2- to 5-grams, with its boundaries."""

    spec: dict[str, Any]
    weights: Weights

    @classmethod
    def fit(
        cls,
        words: Sequence[str],
        ratings: np.ndarray,
        dev_words: Sequence[str],
        dev: np.ndarray,
        accents: bool = False,
    ) -> "FormHead":
        from sklearn.linear_model import Ridge

        counts = Counter(gram for word in words for gram in set(_grams(word, accents)))
        grams = sorted(gram for gram, count in counts.items() if count > 1) or sorted(counts)
        idf = 1 + np.log((1 + len(words)) / (1 + np.array([counts[gram] for gram in grams])))
        vocabulary: Weights = {"grams": packed(grams), "idf": idf.astype(np.float16)}
        spec = {"kind": "form", "ngrams": len(grams), "accents": accents}
        reader = cls(spec, vocabulary)
        features, dev_features = reader._tf_idf(words), reader._tf_idf(dev_words)

        def ridge(penalty: float) -> tuple[float, float, Weights]:
            slopes = np.empty((len(grams), ratings.shape[1]), np.float32)
            intercept = np.empty(ratings.shape[1], np.float32)
            for rows, columns in rated_together(ratings):
                fit = Ridge(penalty).fit(features[rows], ratings[rows[:, None], columns])
                slopes[:, columns], intercept[columns] = np.atleast_2d(fit.coef_).T, fit.intercept_
            error = np.nanmean((dev_features @ slopes + intercept - dev) ** 2)
            return error, penalty, {"slopes": slopes.astype(np.float16), "intercept": intercept}

        _, penalty, fitted = min(map(ridge, _RIDGE_PENALTIES), key=lambda tried: tried[0])
        return cls(spec | {"penalty": penalty}, vocabulary | fitted)

    def predict(self, words: Sequence[str], vectors: np.ndarray | None = None) -> np.ndarray:
        return np.clip(self._tf_idf(words) @ self._slopes + self.weights["intercept"], 0, 1)

    @cached_property
    def _slopes(self) -> np.ndarray:
        return self.weights["slopes"].astype(np.float32)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return columns_of(self.weights["grams"])

    def _tf_idf(self, words: Sequence[str]) -> Any:
        accents = self.spec.get("accents", False)
        matrix = counts_of((_grams(word, accents) for word in words), self._columns)
        matrix.data *= self.weights["idf"][matrix.indices]
        matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
        return matrix


@dataclass(frozen=True)
class NeighbourHead:
    """k-NN among the training words, whose vectors and ratings it keeps."""

    spec: dict[str, Any]
    weights: Weights

    @classmethod
    def fit(cls, vectors: np.ndarray, ratings: np.ndarray) -> "NeighbourHead":
        kept = {"vectors": vectors[:, 0].astype(np.float16), "ratings": ratings.copy(order="C")}
        return cls({"kind": "neighbours"}, kept)

    def predict(self, words: Sequence[str], vectors: np.ndarray) -> np.ndarray:
        from predictor.sense.models.evaluation import nearest_neighbours

        kept, known = self.weights["vectors"].astype(np.float32), np.isfinite(vectors[:, 0])
        near = nearest_neighbours(kept, self.weights["ratings"], np.where(known, vectors[:, 0], 0))
        return np.where(known.all(axis=1, keepdims=True), near, np.nan).astype(np.float32)


Head = NetworkHead | NeighbourHead | FormHead
_KINDS: dict[str, Any] = {
    "network": NetworkHead,
    "neighbours": NeighbourHead,
    "form": FormHead,
    "lesson": Lesson,
}


def pack(heads: Sequence[Head | Lesson]) -> bytes:
    """The weights of some heads, as one safetensors file."""
    return safetensors.numpy.save(
        {f"{i}.{key}": array for i, head in enumerate(heads) for key, array in head.weights.items()}
    )


def unpack(specs: Sequence[dict[str, Any]], content: bytes) -> list[Any]:
    weights: list[Weights] = [{} for _ in specs]
    for key, array in safetensors.numpy.load(content).items():
        index, name = key.split(".")
        weights[int(index)][name] = array
    return [_KINDS[spec["kind"]](spec, own) for spec, own in zip(specs, weights, strict=True)]


def view_of(vectors: np.ndarray, view: Sequence[int]) -> np.ndarray:
    """From (word, pooling, width) to one row per word, with the poolings at these places."""
    return np.hstack([vectors[:, place] for place in view])


def _gelu(x: np.ndarray) -> np.ndarray:
    return 0.5 * x * (1 + np.tanh(0.7978845608 * x * (1 + 0.044715 * x * x)))


def _grams(word: str, accents: bool) -> list[str]:
    plain = word if accents else _ACCENTS.sub("", unicodedata.normalize("NFD", word))
    return [gram for token in plain.split() for gram in runs(f" {token} ", 2, 5)]

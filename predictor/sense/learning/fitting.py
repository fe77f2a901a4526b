"""Fit a lesson's slopes to people's scores, from the coarsest features to the finest.

Scores are compared only within their group, so features are centred there too. Each step takes
what the earlier ones left, and `shrunk` keeps of it only what the data support.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, eye_array

from predictor.sense.learning.shrinking import shrunk
from predictor.sense.modalities import label
from predictor.sense.models.lesson import Impression, Lesson, digests, grams_in, traits
from predictor.sense.models.model import Model

MOST_GRAMS = 1_000
NEW_MEAN, NEW_SD = 0.5, 0.15
"""Where people's scores lie from 0 to 1, on a dimension that the base model lacks."""
_DOUBT = 3
"""The base model's slope is its estimate only beyond this many standard errors from 0."""


def centred(values: np.ndarray, group: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Less their group's weighted mean.

    >>> centred(np.array([1.0, 4, 9]), np.array([7, 7, 2]), np.array([2.0, 1, 1])).tolist()
    [-1.0, 2.0, 0.0]
    """
    groups, group = np.unique(group, return_inverse=True)
    shares = (weight / np.bincount(group, weight)[group]).astype(values.dtype)
    means = csr_array((shares, (group, np.arange(len(group)))), (len(groups), len(group))) @ values
    return values - means[group]


@dataclass
class _Dimension:
    """One dimension's judged words, weighted, and the slopes that they have given so far."""

    name: str
    features: csr_array
    group: np.ndarray
    weight: np.ndarray
    left: np.ndarray
    """What is not explained yet."""
    slopes: np.ndarray

    @property
    def freedom(self) -> int:
        return len(self.group) - len(np.unique(self.group))

    def within(self, values: np.ndarray) -> np.ndarray:
        return (centred(values, self.group, self.weight).T * np.sqrt(self.weight)).T

    def standardised(self, mix: np.ndarray) -> np.ndarray:
        """Mixtures of features, a column each, scaled to vary by 1. Or 0, if they do not vary."""
        spread = np.sqrt((self.within(self.features @ mix) ** 2).sum(0) / max(self.freedom, 1))
        return mix / np.where(spread > 1e-6, spread, np.inf)

    def learn(self, slopes: np.ndarray) -> None:
        self.slopes += slopes
        self.left -= self.within(self.features @ slopes)


class Learner:
    """Some words' features, as a base model reads them. It can learn from any of their scores."""

    def __init__(self, base: Model, seen: Impression, dimensions: Sequence[str]) -> None:
        self.words = seen.words
        self.dimensions = list(dict.fromkeys([*base.dimensions, *dimensions]))
        self.known = len(base.dimensions)
        self.in_heads = seen.heads.shape[2]
        """Fewer than `known`, if the base model has itself learned some."""
        grams = {gram for word in self.words for gram in grams_in(word)}
        self.grams = np.array(sorted(grams, key=lambda gram: (len(gram), gram)), object)
        self.features = Lesson.on(list(self.grams), self.known).features(seen)
        widths = {name: each.shape[1] for name, each in traits(seen).items()}
        widths["letters"] = sum(len(gram) == 1 for gram in grams)
        places = np.split(np.arange(self.features.shape[1]), np.cumsum(list(widths.values())))
        self.columns = dict(zip([*widths, "grams"], places, strict=True))
        names = base.encoder.embed([label(name).lower() for name in self.dimensions])
        self.names = np.nan_to_num(names[:, 0])

    def lesson(self, judged: pd.DataFrame) -> Lesson:
        """With only the runs of letters that got a slope."""
        slopes, intercept = self.fit(judged)
        dense, spelling = np.split(slopes, [-len(self.grams)])
        used = spelling.any(axis=1)
        weights = {"slopes": np.vstack([dense, spelling[used]]), "intercept": intercept}
        weights["taught_by"] = np.sort(digests(self.words))
        return Lesson.on(list(self.grams[used]), self.known, **weights)

    def fit(self, judged: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Slopes and intercepts, from a table as `teach` takes it, with each word's `row`."""
        slopes = np.zeros((self.features.shape[1], len(self.dimensions)), np.float32)
        slopes[self.columns["ratings"], range(self.known)] = 1
        intercept = np.where(np.arange(len(self.dimensions)) < self.known, 0, NEW_MEAN)
        taught = {self.dimensions.index(each.name): each for each in self._dimensions(judged)}
        if old := {at: each for at, each in taught.items() if at < self.known}:
            self._fit_together(old)
        for at, each in taught.items():
            for mix in self._own_features(at, each):
                x = each.within((each.features @ mix).toarray())
                each.learn(mix @ shrunk(x, each.left, each.freedom))
            slopes[:, at], intercept[at] = self._rescaled(at, each, slopes[:, at])
        return slopes, intercept.astype(np.float32)

    def _dimensions(self, judged: pd.DataFrame) -> Iterator[_Dimension]:
        for name, rows in judged.groupby("dimension", sort=False):
            group, score = rows["group"].to_numpy(), rows["score"].to_numpy()
            weight, none = rows["weight"].to_numpy(np.float32), np.zeros(self.features.shape[1])
            each = _Dimension(name, self.features[rows["row"]], group, weight, score, none)
            each.left = each.within(score)
            if each.freedom:
                yield each

    def _fit_together(self, taught: dict[int, _Dimension]) -> None:
        """Slopes that all the base model's dimensions share: for its rating, and then the rest."""
        mixes = [each.standardised(self._shared_features(at)) for at, each in taught.items()]
        pairs = list(zip(taught.values(), mixes, strict=True))
        x = np.vstack([each.within(each.features @ mix) for each, mix in pairs])
        y = np.concatenate([each.left for each in taught.values()])
        freedom = sum(each.freedom for each in taught.values())
        base = x[:, 0] / max(x[:, 0] @ x[:, 0], 1e-9)
        slope, overlap = base @ y, base @ x
        shared = shrunk(x - np.outer(x[:, 0], overlap), y - slope * x[:, 0], freedom - 1)
        shared[0] = slope - overlap[1:] @ shared[1:]
        # Answers that say nothing leave the base model standing, and do not replace it with noise.
        least = _DOUBT / np.sqrt(freedom)
        for each, mix in pairs:
            each.learn(mix @ shared)
            each.slopes += mix[:, 0] * (least - slope) * (abs(slope) < least)

    def _shared_features(self, at: int) -> np.ndarray:
        """Its rating, the mean rating, length, nearness to its name, and each head's rating."""
        columns = self.columns
        heads = columns["heads"].reshape(-1, self.in_heads)
        mix = np.zeros((self.features.shape[1], 4 + len(heads)))
        mix[columns["ratings"][at], 0] = mix[columns["ratings"], 1] = mix[columns["length"], 2] = 1
        mix[columns["vector"], 3] = self.names[at]
        if at < self.in_heads:
            mix[heads[:, at], range(4, mix.shape[1])] = 1
        return mix

    def _own_features(self, at: int, each: _Dimension) -> Iterator[csr_array]:
        columns, every = self.columns, eye_array(self.features.shape[1], format="csc", dtype="f")
        if at >= self.known:
            yield csr_array(every[:, columns["vector"]] @ self.names[at][:, None])
        words = np.bincount(each.features.indices, minlength=every.shape[0])[columns["grams"]]
        commonest = np.argsort(-words, stable=True)[: min(MOST_GRAMS, (words > 1).sum())]
        coarse = np.r_[columns["ratings"], columns["length"]]
        for some in (coarse, columns["letters"], columns["grams"][commonest], columns["vector"]):
            if len(some):
                yield every[:, some]

    def _rescaled(self, at: int, each: _Dimension, base: np.ndarray) -> tuple[np.ndarray, float]:
        """To the base model's mean and spread on these words, so that its scale carries over."""
        learned, before = each.features @ each.slopes, each.features @ base
        if at >= self.known:
            return NEW_SD * each.slopes, NEW_MEAN - NEW_SD * learned.mean()
        if not learned.std():
            return base, 0
        scale = before.std() / learned.std()
        return scale * each.slopes, before.mean() - scale * learned.mean()

"""Fit a recipe's heads on the training words, and measure them on the test words."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.files.writing import write_whole
from predictor.sense.models.adapting import adapted
from predictor.sense.models.blending import blended, weigh
from predictor.sense.models.card import Fit
from predictor.sense.models.evaluation import NEIGHBOURS, evaluate, nearest_neighbours
from predictor.sense.models.heads import (
    FormHead,
    Head,
    NeighbourHead,
    NetworkHead,
    Weights,
    pack,
    unpack,
    view_of,
)
from predictor.sense.models.model import Model
from predictor.sense.models.recipes import Network, Recipe
from predictor.sense.models.split import PARTS, part_of
from predictor.sense.progress import Progress

_SMALL = 5_000
"""Up to so many training words, k-NN steadies the network and is cheap to keep."""
_FEWEST = 2
"""Dev or test words. One gives no standard error."""


@dataclass(frozen=True)
class Part:
    """The words of one split."""

    words: list[str]
    ratings: np.ndarray
    vectors: np.ndarray

    def read_by(self, heads: list[Head]) -> np.ndarray:
        return np.stack([head.predict(self.words, self.vectors) for head in heads], axis=1)

    def rated_by(self, heads: list[Head]) -> np.ndarray:
        return blended(heads, self.read_by(heads))


def has_vectors(vectors: np.ndarray) -> np.ndarray:
    return np.isfinite(vectors).all(axis=(1, 2))


def fit_and_test(
    plan: Recipe,
    norms: pd.DataFrame,
    vectors: np.ndarray,
    usable: np.ndarray,
    seed: int,
    progress: Progress,
    purpose: str = "",
    checkpoints: Path | None = None,
    base: Model | None = None,
    accents: bool = False,
) -> tuple[list[Head], Fit]:
    """The heads, and the results for the card. `vectors` and `usable` follow the norms' rows.

    The networks begin as those of a `base`. With `accents`, spelling tells é from e.
    """
    train, dev, test = parts = _split(norms, vectors, usable)

    def fit_view(number: int) -> Head:
        from predictor.sense.models.network import fit_network

        def report(done: int, total: int) -> None:
            progress(f"Training{purpose}", number * total + done, len(plan.views) * total)

        # Static vectors have no layers to choose among.
        view = [plan.poolings.index(p) for p in plan.views[number]] if vectors.shape[1] > 1 else [0]

        def fit(network: Network, columns: Any = ..., start: Weights | None = None) -> NetworkHead:
            seen, held_out = (
                (view_of(p.vectors, view), p.ratings[:, columns]) for p in (train, dev)
            )
            return fit_network(network, seen, held_out, seed + number, report, start)

        head = adapted(base, number, list(norms.columns), fit) if base else fit(plan.network)
        head.spec["view"] = view
        return head

    heads, mean = [], np.nanmean(train.ratings, 0, dtype=float)
    for number in range(len(plan.views)):
        fit = partial(fit_view, number)
        heads.append(_resumed(checkpoints / f"network-{number}", fit) if checkpoints else fit())
    if plan.form_head:
        if len(train.words) <= _SMALL:
            heads.append(NeighbourHead.fit(train.vectors, train.ratings))
        progress(f"Fitting the spelling head{purpose}", 0, 1)
        heads.append(FormHead.fit(train.words, train.ratings, dev.words, dev.ratings, accents))
        heads = weigh(heads, mean.astype(np.float32), dev.read_by(heads), dev.ratings)

    progress(f"Testing{purpose}", 0, 1)
    dev_error = np.nanmean((dev.rated_by(heads) - dev.ratings) ** 2)
    return heads, {
        "split": {name: len(part.words) for name, part in zip(PARTS, parts, strict=True)},
        "dev_mse": round(float(dev_error), 6),
        "test": evaluate(
            test.ratings.astype(float),
            baseline=mean,
            knn=nearest_neighbours(train.vectors[:, 0], train.ratings, test.vectors[:, 0]),
            model=test.rated_by(heads),
            dimensions=list(norms.columns),
        ),
    }


def _split(norms: pd.DataFrame, vectors: np.ndarray, usable: np.ndarray) -> list[Part]:
    ratings = norms.to_numpy(np.float32)
    belongs = np.array([part_of(word) for word in norms.index])
    parts = [
        Part(list(norms.index[rows]), ratings[rows], vectors[rows])
        for rows in (usable & (belongs == part) for part in PARTS)
    ]
    if len(parts[0].words) < NEIGHBOURS or min(len(part.words) for part in parts) < _FEWEST:
        raise SenseError(
            f"There are too few words to train and test a model: the norms have {len(norms):,}, "
            f"and {usable.sum():,} of those have a vector. A useful model needs a few hundred."
        )
    to_train = zip(norms, np.isfinite(parts[0].ratings).sum(axis=0), strict=True)
    if scarce := [f"{name} has {count}" for name, count in to_train if count < NEIGHBOURS]:
        raise SenseError(
            f"Some dimensions have too few rated words to train on: {'; '.join(scarce)}. Each "
            f"needs at least {NEIGHBOURS}, and a useful model needs a few hundred. "
            "Rate more words, or name only the other columns.",
            "columns",
        )
    return parts


def _resumed(stem: Path, fit: Callable[[], Head]) -> Head:
    """The head saved at `stem`, fitted first if it is not there. Its spec is written last."""
    spec, weights = stem.with_suffix(".json"), stem.with_suffix(".safetensors")
    if not spec.exists():
        head = fit()
        write_whole(weights, pack([head]))
        write_whole(spec, json.dumps(head.spec))
    return unpack([json.loads(spec.read_text())], weights.read_bytes())[0]

"""How much a nonce word recalls a real word that rates high, as `nusprils` does `nostrils`."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from predictor.sense.pools.familiar import Familiar
from predictor.sense.progress import Progress, silent
from predictor.sense.words.lexicon import zipf
from predictor.sense.words.spellings import by_length

_TEMPERATURE = 0.03
_FREQUENCY = 0.5
_POWER = 4
_CROWDING = 0.7
_FAINTEST = 1e-3
"""Keeps the logarithm finite where no neighbour rates above the mean."""

_NEAREST, _NEAREST_WITHOUT_NORMS = 100, 12
_BATCH = 256


def neighbours(
    nonces: Sequence[str], familiar: Familiar, progress: Progress = silent
) -> np.ndarray:
    """Two layers, each with a row per nonce word: the places and log weights of its nearest words.

    A word weighs more the more alike it is spelled, by Indel similarity, and the commoner it is.
    """
    among = familiar.normed if _has_norms(familiar) else np.arange(len(familiar.words))
    reals, count = [familiar.words[at] for at in among.tolist()], min(_NEAREST, len(among))
    lengths = np.array(list(map(len, reals)), np.float32)
    common = np.array(zipf(reals, familiar.language), np.float32) * _FREQUENCY
    found, done = np.empty((2, len(nonces), count), np.float32), 0
    for length, (places, _) in by_length(nonces).items():
        per_letter = 2 / (length + lengths) / _TEMPERATURE
        for some in np.array_split(places, len(places) // _BATCH + 1):
            progress("Looking for look-alike words", done, len(nonces))
            batch = [nonces[at] for at in some]
            shared = cdist(batch, reals, scorer=LCSseq.similarity, dtype=np.uint8, workers=-1)
            weights = shared * per_letter + common
            nearest = np.argpartition(weights, -count, axis=1)[:, -count:]
            nearest.sort(axis=1)
            found[:, some] = among[nearest], np.take_along_axis(weights, nearest, axis=1)
            done += len(some)
    return found


def worth_rating(near: np.ndarray, familiar: Familiar) -> np.ndarray:
    """All of the neighbours or, if the model must rate each of them, the heaviest few."""
    if _has_norms(familiar):
        return near
    heaviest = np.argsort(near[1], axis=1, stable=True)[:, -_NEAREST_WITHOUT_NORMS:]
    return np.take_along_axis(near, heaviest[None], axis=2)


def _has_norms(familiar: Familiar) -> bool:
    return 2 * len(familiar.normed) >= len(familiar.words)


def resemblance(near: np.ndarray, familiar: Familiar) -> tuple[np.ndarray, np.ndarray]:
    """For each nonce word and dimension: the measure, and the word that adds most to it, if any."""
    places, weights = near[0].astype(int), np.exp(near[1].astype(float))
    total, rows = weights.sum(axis=1), np.arange(len(places))
    words = np.array(familiar.words, dtype=object)
    measures, recalled = [], []
    for z in familiar.z.T:
        terms = weights * (np.fmax(z, 0) ** _POWER)[places]
        measures.append(np.log(terms.sum(axis=1) + _FAINTEST * total) - _CROWDING * np.log(total))
        largest = rows, terms.argmax(axis=1)
        recalled.append(np.where(terms[largest] > 0, words[places[largest]], ""))
    return np.column_stack(measures).round(1), np.column_stack(recalled)

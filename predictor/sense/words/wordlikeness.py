"""How much a spelling looks like the words of a lexicon."""

import math
import operator
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from predictor.sense.progress import Progress, silent
from predictor.sense.words.ngrams import runs
from predictor.sense.words.spellings import by_length, edit_distances

FLOOR = 0.1
"""A word is odd if fewer than this share of real words are less likely."""

_NEIGHBOURS = 20
_BATCH = 512
_DISCOUNT = 0.75
_FOLDS = 5


class Trigrams:
    """A lexicon's letter trigrams, counted over word types, with the word's edges as letters."""

    def __init__(self, lexicon: Sequence[str]) -> None:
        self._letters = np.array(sorted({ord(letter) for word in lexicon for letter in word}))
        counts = [self._count(lexicon[fold::_FOLDS]) for fold in range(_FOLDS)]
        self._counts = np.sum(counts, axis=0)
        self._logs = _log_probabilities(self._counts)
        # Each real word is scored by a model that has not seen it, as a nonce word is.
        unseen = [
            self._scores(lexicon[fold::_FOLDS], _log_probabilities(self._counts - own))
            for fold, own in enumerate(counts)
        ]
        self._real = np.sort(np.concatenate(unseen))

    def wordlikeness(self, words: Sequence[str]) -> np.ndarray:
        """The share of real words whose mean log probability per letter is no higher."""
        places = np.searchsorted(self._real, self._scores(words, self._logs), "right")
        return (places / len(self._real)).round(3)

    def rare(self, words: Sequence[str], fewest: int) -> dict[str, str]:
        """The words with a trigram that the lexicon has under `fewest` times, each with it."""
        found: dict[str, str] = {}
        for places, grams in self._grams(words):
            counts = self._counts[grams][:, 1:]
            lacking = counts.min(axis=1) < fewest
            pairs = zip(places[lacking].tolist(), counts[lacking].argmin(axis=1), strict=True)
            found |= {words[at]: f"-{words[at]}-"[start : start + 3] for at, start in pairs}
        return found

    def _grams(self, words: Sequence[str]) -> Iterator[tuple[np.ndarray, tuple[np.ndarray, ...]]]:
        """By length: the words' places, and their trigrams. 0 is an edge and 1 a strange letter."""
        for places, codes in by_length(words).values():
            known = np.isin(codes, self._letters)
            letters = np.where(known, np.searchsorted(self._letters, codes) + 2, 1)
            padded = np.pad(letters, ((0, 0), (2, 1)))
            yield places, (padded[:, :-2], padded[:, 1:-1], padded[:, 2:])

    def _count(self, words: Sequence[str]) -> np.ndarray:
        counts = np.zeros((len(self._letters) + 2,) * 3, np.float32)
        for _, grams in self._grams(words):
            np.add.at(counts, grams, 1)
        return counts

    def _scores(self, words: Sequence[str], logs: np.ndarray) -> np.ndarray:
        scores = np.zeros(len(words))
        for places, grams in self._grams(words):
            scores[places] = logs[grams].mean(axis=1)
        return scores


def _log_probabilities(trigrams: np.ndarray) -> np.ndarray:
    """Of each letter after each pair, by interpolated absolute discounting."""
    shorter = np.full(len(trigrams), 1 / len(trigrams))
    for counts in (trigrams.sum(axis=(0, 1)), trigrams.sum(axis=0), trigrams):
        kept, total = np.maximum(counts - _DISCOUNT, 0), counts.sum(axis=-1, keepdims=True)
        total = np.maximum(total, 1)
        shorter = (kept + (total - kept.sum(axis=-1, keepdims=True)) * shorter) / total
    return np.log(shorter)


def old20(words: Sequence[str], lexicon: Sequence[str], progress: Progress = silent) -> np.ndarray:
    """The mean edit distance to the 20 nearest other words (Yarkoni, Balota and Yap 2008)."""
    nearest = min(_NEIGHBOURS + 1, len(lexicon))
    means = np.zeros(len(words))
    # Words of like length share the processor's vector lanes best.
    order = sorted(range(len(words)), key=lambda at: len(words[at]))
    for start in range(0, len(words), _BATCH):
        progress("Finding neighbours", start, len(words))
        places = order[start : start + _BATCH]
        batch = [words[at] for at in places]
        distances = edit_distances(batch, lexicon, dtype=np.int16, workers=-1)
        distances.partition(nearest - 1, axis=1)
        near = np.sort(distances[:, :nearest], axis=1)
        other = near > 0
        other &= other.cumsum(axis=1) <= _NEIGHBOURS
        means[places] = (near * other).sum(axis=1) / other.sum(axis=1).clip(1)
    return means


def bigram_frequency(words: Sequence[str], lexicon: Sequence[str]) -> np.ndarray:
    """The mean over a word's letter pairs, its edges included, of log10(1 + count per million).

    Pairs are counted over word types.
    """
    text = f" {' '.join(lexicon)} "
    counts = Counter(map(operator.add, text, text[1:]))
    scale = 1e6 / counts.total()
    logs = {pair: math.log10(1 + count * scale) for pair, count in counts.items()}
    totals = [sum(logs.get(pair, 0) for pair in runs(f" {word} ", 2, 2)) for word in words]
    return np.array(totals) / [len(word) + 1 for word in words]

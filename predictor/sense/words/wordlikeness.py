"""How much a spelling looks like the words of a lexicon."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from predictor.sense.progress import Progress, silent
from predictor.sense.words.ngrams import runs
from predictor.sense.words.spellings import edit_distances

_NEIGHBOURS = 20
_BATCH = 512


def old20(words: Sequence[str], lexicon: Sequence[str], progress: Progress = silent) -> np.ndarray:
    """The mean edit distance to the 20 nearest words (Yarkoni, Balota and Yap 2008)."""
    nearest = min(_NEIGHBOURS, len(lexicon))
    means = np.zeros(len(words))
    # Words of like length share the processor's vector lanes best.
    order = sorted(range(len(words)), key=lambda at: len(words[at]))
    for start in range(0, len(words), _BATCH):
        progress("Finding neighbours", start, len(words))
        places = order[start : start + _BATCH]
        batch = [words[at] for at in places]
        distances = edit_distances(batch, lexicon, dtype=np.int16, workers=-1)
        distances.partition(nearest - 1, axis=1)
        means[places] = distances[:, :nearest].mean(axis=1)
    return means


def bigram_frequency(words: Sequence[str], lexicon: Sequence[str]) -> np.ndarray:
    """The mean over a word's letter pairs, its edges included, of log10(1 + count per million).

    Pairs are counted over word types.
    """
    counts = Counter(pair for word in lexicon for pair in runs(f" {word} ", 2, 2))
    scale = 1e6 / counts.total()
    logs = {pair: math.log10(1 + count * scale) for pair, count in counts.items()}
    totals = [sum(logs.get(pair, 0) for pair in runs(f" {word} ", 2, 2)) for word in words]
    return np.array(totals) / [len(word) + 1 for word in words]

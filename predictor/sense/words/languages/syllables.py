"""Syllables by one rule: each vowel makes one, with the longest onset that it may have."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import pairwise

from predictor.sense.words.languages.language import Syllabify


def common_onsets(words: Sequence[str], nucleus: re.Pattern[str]) -> frozenset[str]:
    """The onsets of at least one word in a thousand."""
    counts = Counter(word[: v.start()] for word in words if (v := nucleus.search(word)))
    return frozenset(onset for onset, count in counts.items() if count * 1000 >= counts.total())


def syllabifier(
    nucleus: re.Pattern[str], onsets: Collection[str] | None = None, codas: tuple[str, ...] = ()
) -> Callable[[Sequence[str]], Syllabify]:
    """Any one consonant may be an onset. Longer `onsets` are listed, or else the lexicon's.

    `codas` never begin a syllable, nor are they split.
    """

    def learn(words: Sequence[str]) -> Syllabify:
        allowed = common_onsets(words, nucleus) if onsets is None else onsets
        return partial(_split, nucleus=nucleus, onsets=allowed, codas=codas)

    return learn


def _split(
    word: str, nucleus: re.Pattern[str], onsets: Collection[str], codas: tuple[str, ...]
) -> tuple[str, ...]:
    def cut(start: int, end: int) -> int:
        if word.endswith(codas, start, end):
            return end
        return next((at for at in range(start, end) if word[at:end] in onsets), max(start, end - 1))

    cuts = [cut(a.end(), b.start()) for a, b in pairwise(nucleus.finditer(word))]
    return tuple(word[start:end] for start, end in pairwise([0, *cuts, len(word)]))

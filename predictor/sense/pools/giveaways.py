"""Nonce words that people would pick by reading a real word in them, as in `footskagged`."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from predictor.sense.modalities import label
from predictor.sense.progress import Progress, silent
from predictor.sense.words.languages import Language
from predictor.sense.words.ngrams import Run, runs
from predictor.sense.words.sounds import transcribe, transcribe_list
from predictor.sense.words.spellings import by_length, edit_distances

HIGH_SDS = 1.25
"""A familiar word rates high if it is this many SDs above the mean of familiar words,"""
ALWAYS_HIGH = 0.65
"""or if it reaches this rating, as matters for a modality on which most words rate well."""

_SHORTEST = 3
_FEWEST_PHONEMES = 5
_REFERENCE_WORDS = 500
_EVERYDAY_WORDS = 10_000
_SHARED_TAIL = 5
"""More words than this end in a suffix, such as -ating, which recalls none of them."""
_BATCH = 1024


class Familiar:
    """Familiar words, commonest first, with the ratings that have been needed so far.

    Clues are two rows of places: a nonce word's, over that of a familiar word that it recalls.
    """

    def __init__(
        self,
        words: Sequence[str],
        language: Language,
        dimensions: Sequence[str],
        norms: pd.DataFrame | None = None,
    ) -> None:
        """A word also rates high if people say so in `norms`, whatever the model says."""
        self.words, self.language, self.dimensions = words, language, dimensions
        norms = pd.DataFrame() if norms is None else norms
        self._by_people = norms.reindex(index=words, columns=dimensions).astype(float)
        self._reference = np.unique(np.linspace(0, len(words) - 1, _REFERENCE_WORDS).astype(int))
        self._ratings = np.full((len(words), len(dimensions)), np.nan)
        self._rated = np.zeros(0, int)
        self._everyday = {word for word in words[:_EVERYDAY_WORDS] if len(word) >= _SHORTEST}
        self._easy_heads = self._everyday | language.plain_prefixes
        self._long = {word for word in words if len(word) > _SHORTEST}

    def embedded(self, nonces: Sequence[str]) -> np.ndarray:
        """The clues from familiar words inside nonce words, whole or clipped."""
        known = {word: at for at, word in enumerate(self.words) if len(word) >= _SHORTEST}
        tails = Counter(tail for word in self.words for tail in _tails(word))
        for at, word in enumerate(self.words):
            for run in (*_beginnings(word), *(t for t in _tails(word) if tails[t] <= _SHARED_TAIL)):
                known.setdefault(run, at)
        return _holding([f" {nonce} " for nonce in nonces], known)

    def _heard(self, nonces: Sequence[str]) -> np.ndarray:
        """The clues from familiar words that are heard in nonce words, as in `squeekmast`."""
        known: dict[tuple[str, ...], int] = {}
        for at, sound in enumerate(transcribe_list(self.words, self.language)):
            if len(phonemes := tuple(sound.split())) >= _FEWEST_PHONEMES:
                known.setdefault(phonemes, at)
        sounds = transcribe(nonces, self.language)
        return _holding([tuple(sound.split()) for sound in sounds], known)

    def clues(self, nonces: Sequence[str], progress: Progress = silent) -> np.ndarray:
        """The embedded clues and, at a much greater cost, those from words heard or seen alike.

        `loffei` is two edits from coffee. From eight letters, three edits are as easily read past.
        """
        found = [self.embedded(nonces), self._heard(nonces)]
        lengths = np.array(list(map(len, self.words)))
        allowed = np.select([lengths >= 8, lengths >= 5], [3, 2], -1).astype(np.int8)
        done = 0
        for length, (places, _) in by_length(nonces).items():
            near = np.flatnonzero(np.abs(lengths - length) <= allowed)
            reals = [self.words[at] for at in near.tolist()]
            for some in np.array_split(places, len(places) // _BATCH + 1):
                progress("Looking for look-alike words", done, len(nonces))
                batch = [nonces[at] for at in some]
                edits = edit_distances(batch, reals, dtype=np.int8, score_cutoff=3, workers=-1)
                rows, columns = np.divmod(np.flatnonzero(edits <= allowed[near]), len(near))
                found.append(np.stack([some[rows], near[columns]]))
                done += len(some)
        clues = np.concatenate(found, axis=1)
        return clues[:, np.lexsort(clues[::-1])]

    def learn(self, clues: np.ndarray, rate: Callable[[list[str]], np.ndarray]) -> None:
        """Rate the words behind the clues, and a fixed spread that sets what counts as high."""
        new = np.setdiff1d(np.union1d(clues[1], self._reference), self._rated)
        self._ratings[new] = rate([self.words[at] for at in new])
        self._rated = np.union1d(self._rated, new)

    def _high(self) -> np.ndarray:
        def high(ratings: pd.DataFrame, reference: pd.DataFrame) -> np.ndarray:
            limit = reference.mean() + HIGH_SDS * reference.std(ddof=0)
            return (ratings > limit.clip(upper=ALWAYS_HIGH)).to_numpy()

        by_model = pd.DataFrame(self._ratings)
        by_people = self._by_people
        return high(by_model, by_model.iloc[self._reference]) | high(by_people, by_people)

    def _compound(self, nonce: str) -> tuple[str, str] | None:
        """Two words that make up the whole, as in `foolout`: it is no nonsense at all.

        One must be an everyday word or a prefix, since rare words split almost anything.
        """
        for at in range(2, len(nonce) - 2):
            head, tail = nonce[:at], nonce[at:]
            easy = head in self._easy_heads, tail in self._everyday
            if any(easy) and (easy[0] or head in self._long) and (easy[1] or tail in self._long):
                return head, tail
        return None

    def marks(self, clues: np.ndarray, nonces: Sequence[str]) -> np.ndarray:
        """For each nonce word and dimension, whether it is a giveaway."""
        shape = (len(nonces), len(self.words))
        recalls = csr_array((np.ones(clues.shape[1], np.float32), clues), shape)
        compounds = np.array([self._compound(nonce) is not None for nonce in nonces])
        return (recalls @ self._high().astype(np.float32) > 0) | compounds[:, None]

    def evidence(self, clues: np.ndarray, nonces: Sequence[str]) -> list[str]:
        """For each nonce word, what it gives away, with the commonest word that does it."""
        names = [label(name).lower() for name in self.dimensions]
        high = self._high()
        found: list[dict[str, str]] = [{} for _ in nonces]
        for at, column in np.argwhere(high[clues[1]]).tolist():
            found[clues[0, at]].setdefault(names[column], self.words[clues[1, at]])
        for at, nonce in enumerate(nonces):
            if parts := self._compound(nonce):
                found[at] = {"every modality": " + ".join(parts)}
        return [", ".join(f"{name} (“{real}”)" for name, real in some.items()) for some in found]


def _holding(wholes: Sequence[Run], known: Mapping[Run, int]) -> np.ndarray:
    longest = max(map(len, known), default=0)
    pairs = {
        (at, known[run])
        for at, whole in enumerate(wholes)
        for run in known.keys() & runs(whole, _SHORTEST, longest)
    }
    return np.array(sorted(pairs), dtype=np.int64).reshape(-1, 2).T


def _beginnings(word: str) -> Iterator[str]:
    """At least half of a word, as in `whisp-`. A leading space ties a short one to the start."""
    for size in range(max(4, (len(word) + 1) // 2), len(word)):
        kept, lost = word[:size], word[size:]
        yield kept if size > 4 or lost in ("e", kept[-1]) else f" {kept}"


def _tails(word: str) -> Iterator[str]:
    """At least two thirds of a word, as in `-neeze`. A space ties a short one to the end."""
    for size in range(max(4, len(word) - len(word) // 3), len(word)):
        yield word[-size:] + " " * (size == 4)

"""Nonce words that people would pick by reading a real word in them, as in `footskagged`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array

from predictor.sense.modalities import label
from predictor.sense.pools.familiar import Familiar
from predictor.sense.words.ngrams import Run, runs
from predictor.sense.words.sounds import transcribe, transcribe_list

HIGH_SDS = 1.25
"""A familiar word rates high if it is this many SDs above the mean of familiar words."""
RESEMBLANCE_LIMIT = 12.0
"""From this resemblance, a word that holds no real one is still too like one that rates high."""

_SHORTEST = 3
_FEWEST_PHONEMES = 5
_EVERYDAY_WORDS = 10_000
_SHARED_TAIL = 5
"""More words than this end in a suffix, such as -ating, which recalls none of them."""


def spelled_inside(nonces: Sequence[str], familiar: Familiar) -> np.ndarray:
    """Clues: the places of nonce words, over those of familiar words inside, whole or clipped.

    Three letters are seen as a word only at the start or the end.
    """
    known = {
        run: at
        for at, word in enumerate(familiar.words)
        for run in ([f" {word}", f"{word} "] if len(word) == _SHORTEST else [word])
        if len(run) > _SHORTEST
    }
    tails = Counter(tail for word in familiar.words for tail in _tails(word))
    for at, word in enumerate(familiar.words):
        for run in (*_beginnings(word), *(t for t in _tails(word) if tails[t] <= _SHARED_TAIL)):
            known.setdefault(run, at)
    return _holding([f" {nonce} " for nonce in nonces], known)


def heard_inside(nonces: Sequence[str], familiar: Familiar) -> np.ndarray:
    """The clues from familiar words that are heard in nonce words, as in `squeekmast`."""
    known: dict[tuple[str, ...], int] = {}
    for at, sound in enumerate(transcribe_list(familiar.words, familiar.language)):
        if len(phonemes := tuple(sound.split())) >= _FEWEST_PHONEMES:
            known.setdefault(phonemes, at)
    sounds = transcribe(nonces, familiar.language)
    return _holding([tuple(sound.split()) for sound in sounds], known)


def misprinted(nonces: Sequence[str], familiar: Familiar, nearest: np.ndarray) -> np.ndarray:
    """The clues from `nearest` words with at most a third of their letters changed: `loffei`."""
    clues = np.stack([np.indices(nearest.shape)[0].ravel(), nearest.ravel()])
    pairs = np.array(nonces, dtype=object)[clues[0]], np.array(familiar.words, object)[clues[1]]
    edits = cpdist(*pairs, scorer=Levenshtein.distance)
    return clues[:, 3 * edits <= np.array(list(map(len, familiar.words)))[clues[1]]]


def plain_marks(clues: np.ndarray, nonces: Sequence[str], familiar: Familiar) -> np.ndarray:
    """For each nonce word and dimension, whether a clue rates high or it is a compound."""
    shape = (len(nonces), len(familiar.words))
    holds = csr_array((np.ones(clues.shape[1], np.float32), clues), shape)
    compounds = np.array([bool(parts) for parts in _compounds(nonces, familiar)])
    return (holds @ (familiar.z > HIGH_SDS).astype(np.float32) > 0) | compounds[:, None]


def evidence(
    clues: np.ndarray, nonces: Sequence[str], familiar: Familiar, resembled: np.ndarray
) -> list[str]:
    """For each nonce word, what it gives away, with the commonest word that does it.

    `resembled` has, for each word and dimension, the real word that it is too like, or "".
    """
    names = [label(name).lower() for name in familiar.dimensions]
    reals = resembled.copy()
    clues = clues[:, np.argsort(-clues[1])]
    for at, column in np.argwhere(familiar.z[clues[1]] > HIGH_SDS).tolist():
        reals[clues[0, at], column] = familiar.words[clues[1, at]]
    return [
        f"every modality (“{parts}”)"
        if parts
        else ", ".join(f"{name} (“{real}”)" for name, real in zip(names, row, strict=True) if real)
        for parts, row in zip(_compounds(nonces, familiar), reals.tolist(), strict=True)
    ]


def _compounds(nonces: Sequence[str], familiar: Familiar) -> Iterator[str]:
    """For each nonce word, two words that make it up, as in `fool + out`: it is no nonsense.

    One must be an everyday word or a prefix, since rare words split almost anything.
    """
    everyday = {word for word in familiar.words[:_EVERYDAY_WORDS] if len(word) >= _SHORTEST}
    easy_heads = everyday | familiar.language.plain_prefixes
    long = {word for word in familiar.words if len(word) > _SHORTEST}
    heads, tails = easy_heads | long, everyday | long
    for nonce in nonces:
        splits = ((nonce[:at], nonce[at:]) for at in range(2, len(nonce) - 2))
        words = ((head, tail) for head, tail in splits if head in heads and tail in tails)
        yield next((f"{a} + {b}" for a, b in words if a in easy_heads or b in everyday), "")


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

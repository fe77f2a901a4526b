"""The paper's three novelty filters, and ours for offensive and odd words."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from predictor.sense.nonces.compounds import compounds
from predictor.sense.nonces.wordlike import Wordlike
from predictor.sense.progress import Progress, silent
from predictor.sense.words.languages import ENGLISH, LANGUAGES, Language
from predictor.sense.words.lexicon import familiar_words
from predictor.sense.words.offensive import offensive
from predictor.sense.words.sounds import as_heard, transcribe, transcribe_list
from predictor.sense.words.spellings import by_length, hashes


def within_one_edit(words: Sequence[str], real_words: Sequence[str]) -> dict[str, str]:
    """The words that are real or one edit from real, each with itself or its first neighbour.

    Two words are one edit apart if cutting one letter from the longer gives the shorter, or if
    cutting the same place from both makes them equal.
    """
    real, none = by_length(real_words), len(real_words)
    same, near = np.full(len(words), none), np.full(len(words), none)
    for length, (places, codes) in by_length(words).items():
        whole = hashes(codes)
        found = [np.full(len(places), none)]
        if length in real:
            same[places] = _first(whole, hashes(real[length][1]), real[length][0], none)
        for at in range(length):
            cut = hashes(np.delete(codes, at, axis=1))
            if length in real:
                others = hashes(np.delete(real[length][1], at, axis=1))
                found.append(_first(cut, others, real[length][0], none))
            if length - 1 in real:
                found.append(_first(cut, hashes(real[length - 1][1]), real[length - 1][0], none))
        if length + 1 in real:
            for at in range(length + 1):
                others = hashes(np.delete(real[length + 1][1], at, axis=1))
                found.append(_first(whole, others, real[length + 1][0], none))
        near[places] = np.min(found, axis=0)
    best = np.where(same < none, same, near).tolist()
    return {word: real_words[at] for word, at in zip(words, best, strict=True) if at < none}


def _first(keys: np.ndarray, others: np.ndarray, places: np.ndarray, none: int) -> np.ndarray:
    """For each key, the place of the first equal one among `others`."""
    codes, distinct = pd.factorize(keys)
    met = pd.Index(distinct).get_indexer(others)
    first = np.full(len(distinct), none)
    np.minimum.at(first, met[met >= 0], places[met >= 0])
    return first[codes]


def _sharing(
    words: Sequence[str], keys: list[str], real_words: Sequence[str], real_keys: list[str]
) -> dict[str, str]:
    """The words whose key is a real word's, each with the first such real word."""
    wanted = set(keys) - {""}
    pairs = zip(reversed(real_keys), reversed(real_words), strict=True)
    owners = {key: word for key, word in pairs if key in wanted}
    return {word: owners[key] for word, key in zip(words, keys, strict=True) if key in owners}


def rejections(
    words: Sequence[str],
    real_words: Sequence[str],
    language: Language,
    progress: Progress = silent,
    wordlike: Wordlike | None = None,
) -> pd.DataFrame:
    """The first `filter` that rejects each word and its `evidence`, indexed by rejected word."""
    rows: dict[str, tuple[str, str]] = {}
    left = list(dict.fromkeys(words))

    def reject(name: str, evidence: dict[str, str]) -> None:
        rows.update({word: (name, why) for word, why in evidence.items()})
        left[:] = [word for word in left if word not in evidence]

    if left:
        progress("Comparing with real words", 0, 2)
        reject("one edit", within_one_edit(left, real_words))
    if left and language in LANGUAGES.values() and language is not ENGLISH:
        # Many who speak these languages know English, as does the model that rates for them.
        english = set(familiar_words(ENGLISH))
        reject("one edit", {word: word for word in left if word in english})
    if left and language.stemmer:
        progress("Comparing with real words", 1, 2)
        stems = language.stems
        reject("shared stem", _sharing(left, stems(left), real_words, stems(real_words)))
        reject("shared stem", compounds(left, real_words, language))
    if left:
        sounds = dict(zip(left, transcribe(left, language, progress), strict=True))
        heard = as_heard(list(sounds.values()), language)
        real_sounds = as_heard(transcribe_list(real_words, language, progress), language)
        reject("homophone", _sharing(left, heard, real_words, real_sounds))
        progress("Looking for offensive words", 0, 1)
        reject("offensive", offensive(left, language, [sounds[word] for word in left]))
    if left and wordlike:
        progress("Looking for odd words", 0, 1)
        reject("length", wordlike.length(left))
        reject("odd spelling", wordlike.spelling(left))
        reject("hard to say", wordlike.sound(left, [sounds[word] for word in left]))
    index = pd.Index(list(rows), name="word", dtype=str)
    return pd.DataFrame(list(rows.values()), index, ["filter", "evidence"], dtype=str)

"""Resemblance for words that no pool has measured, such as an imported study's.

It needs neither norms nor an encoder: each language's familiar words are shipped with a model's
ratings. `python -m predictor.sense.pools.recalling CODE ...` makes those files again.
"""

import sys
from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from predictor.sense.modalities import MODALITIES
from predictor.sense.models.store import FOR_OTHER_LANGUAGES
from predictor.sense.pools.familiar import RATED, Familiar
from predictor.sense.pools.resemblance import neighbours, resemblance
from predictor.sense.words.languages import ENGLISH, LANGUAGES, Language
from predictor.sense.words.lexicon import familiar_words

_RATED_APART = 15_000
"""Beyond English, stems join too many everyday words: Italian `sale`, salt, and `sala`, a hall."""


def resemblances(words: Sequence[str], language: Language) -> pd.DataFrame:
    """By word and modality, in a shipped language. Only made-up words of its letters have a row.

    >>> resemblances(["nusprils", "nostrils"], ENGLISH).stack().nlargest(2).index.tolist()
    [('nusprils', 'head'), ('nusprils', 'olfactory')]
    """
    familiar = _familiar(language)
    real = set(familiar.words)
    nonces = [
        word
        for word in dict.fromkeys(words)
        if word and language.letters.issuperset(word.lower()) and word.lower() not in real
    ]
    near = neighbours([word.lower() for word in nonces], familiar)
    return pd.DataFrame(resemblance(near, familiar)[0], nonces, MODALITIES)


def rated_familiar_words(language: Language) -> pd.DataFrame:
    """By word and modality, in per cent. A language that is not shipped has no modality."""
    if not (file := _stored(language)):
        return pd.DataFrame(index=familiar_words(language))
    return pd.DataFrame(file["percent"].T, bytes(file["word"]).decode().split(), MODALITIES)


def _stored(language: Language) -> dict[str, np.ndarray]:
    if language.code not in LANGUAGES:
        return {}
    with np.load(RATED / f"{language.code}.npz") as file:
        return dict(file)


@cache
def _familiar(language: Language) -> Familiar:
    return Familiar(familiar_words(language), language, MODALITIES, rated_familiar_words(language))


def rate_familiar_words(language: Language) -> None:
    """The commonest word of each stem stands for its rarer ones."""
    from predictor.sense.models.model import load_model

    model = load_model("words" if language is ENGLISH else FOR_OTHER_LANGUAGES)
    words = familiar_words(language)
    own = words[: 0 if language is ENGLISH else _RATED_APART]
    lemmas = sorted({*pd.Series(words).groupby(language.stems(words)).first(), *own})
    np.savez_compressed(
        RATED / f"{language.code}.npz",
        word=np.frombuffer(" ".join(lemmas).encode(), np.uint8),
        percent=np.ascontiguousarray((model.rate(lemmas) * 100).round().astype(np.uint8).T),
        fingerprint=model.fingerprint,
    )


if __name__ == "__main__":
    for code in sys.argv[1:]:
        rate_familiar_words(LANGUAGES[code])

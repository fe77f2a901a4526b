"""Resemblance for words that no pool has measured, such as an imported study's.

It needs neither norms nor an encoder: familiar English words come with the `words` model's ratings.
`python -m predictor.sense.pools.recalling` makes that file again.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from predictor.sense.files.home import SHIPPED
from predictor.sense.modalities import MODALITIES
from predictor.sense.pools.familiar import Familiar
from predictor.sense.pools.resemblance import neighbours, resemblance
from predictor.sense.words.languages import ENGLISH
from predictor.sense.words.lexicon import familiar_words

RATED = SHIPPED / "familiar.npz"
MODEL = "words"


def resemblances(words: Sequence[str]) -> pd.DataFrame:
    """By word and modality. Only made-up words of English letters have a row.

    >>> resemblances(["nusprils", "nostrils"]).stack().nlargest(2).index.tolist()
    [('nusprils', 'head'), ('nusprils', 'olfactory')]
    """
    familiar = _familiar()
    real = set(familiar.words)
    nonces = [
        word
        for word in dict.fromkeys(words)
        if word and ENGLISH.letters.issuperset(word.lower()) and word.lower() not in real
    ]
    near = neighbours([word.lower() for word in nonces], familiar)
    return pd.DataFrame(resemblance(near, familiar)[0], nonces, MODALITIES)


def rated_familiar_words() -> pd.DataFrame:
    """By word and modality, in per cent."""
    with np.load(RATED) as file:
        return pd.DataFrame(file["percent"].T, bytes(file["word"]).decode().split(), MODALITIES)


@cache
def _familiar() -> Familiar:
    return Familiar(familiar_words(ENGLISH), ENGLISH, MODALITIES, rated_familiar_words())


def rate_familiar_words() -> None:
    """The commonest word of each stem stands for the others."""
    from predictor.sense.models.model import load_model

    words = familiar_words(ENGLISH)
    lemmas = sorted(pd.Series(words).groupby(ENGLISH.stems(words)).first())
    percent = (load_model(MODEL).rate(lemmas) * 100).round().astype(np.uint8)
    word = np.frombuffer(" ".join(lemmas).encode(), np.uint8)
    np.savez_compressed(RATED, word=word, percent=np.ascontiguousarray(percent.T))


if __name__ == "__main__":
    rate_familiar_words()

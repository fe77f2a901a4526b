"""The real words that a nonce word may bring to mind, and how high each of them rates."""

import tomllib
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from predictor.sense.files.home import SHIPPED
from predictor.sense.words.languages import Language

RATED = SHIPPED / "familiar"
_REFERENCE_WORDS = 500
_TELLING_SDS = 3


class Familiar:
    """Familiar words, commonest first. A word with no rating of its own has its lemma's."""

    def __init__(
        self,
        words: Sequence[str],
        language: Language,
        dimensions: Sequence[str],
        norms: pd.DataFrame | None = None,
    ) -> None:
        """People's ratings in `norms` come first. The model rates the rest, as they are needed."""
        self.words, self.language, self.dimensions = words, language, dimensions
        stems, distinct = pd.factorize(np.array(language.stems(words), object))
        norms = pd.DataFrame() if norms is None else norms
        people = norms.reindex(index=words, columns=dimensions).astype(float)
        people = _standardised(people, people)
        self.z = people.fillna(people.groupby(stems).transform("first")).to_numpy(copy=True)
        """For each word and dimension, its rating in SDs above the mean, or NaN while unknown."""
        self.normed = np.flatnonzero(~np.isnan(self.z).any(axis=1))
        for column, telling in enumerate(_telling_stems(language, dimensions)):
            rows = pd.Index(distinct).isin(telling)[stems]
            self.z[rows, column] = np.fmax(self.z[rows, column], _TELLING_SDS)
        self._lemma = pd.Series(range(len(words))).groupby(stems).transform("first").to_numpy()
        self._reference = np.unique(np.linspace(0, len(words) - 1, _REFERENCE_WORDS).astype(int))

    def learn(self, places: np.ndarray, rate: Callable[[list[str]], np.ndarray]) -> None:
        """Fill in these words' ratings. A fixed spread of words sets the model's mean and SD."""
        unknown = np.intersect1d(places, np.flatnonzero(np.isnan(self.z).any(axis=1)))
        if not len(unknown):
            return
        new = np.union1d(self._lemma[unknown], self._reference)
        ratings = pd.DataFrame(rate([self.words[at] for at in new]), new, dtype=float)
        z = _standardised(ratings.loc[self._lemma[unknown]], ratings.loc[self._reference])
        self.z[unknown] = np.where(np.isnan(self.z[unknown]), z, self.z[unknown])


def _telling_stems(language: Language, dimensions: Sequence[str]) -> list[list[str]]:
    """For each dimension, those of the words that rate high on it whatever a model says."""
    listed = tomllib.loads((RATED / "telling.toml").read_text("utf-8")).get(language.code, {})
    return [language.stems(listed.get(name, "").split()) for name in dimensions]


def _standardised(ratings: pd.DataFrame, reference: pd.DataFrame) -> pd.DataFrame:
    return (ratings - reference.mean()) / reference.std(ddof=0).clip(lower=1e-6)

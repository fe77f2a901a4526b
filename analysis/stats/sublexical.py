"""Which letter sequences draw people's choices, and does the model know? The paper's Table 2."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from analysis.stats.correlation import pearson, pearson_p
from analysis.stats.defaults import MIN_WORDS
from analysis.stats.rates import by_modality
from analysis.stats.significance import (
    PERMUTATIONS,
    ROUNDING,
    holm,
    over_shuffles,
    permutation_p,
    shuffles_within,
)
from predictor.sense.errors import SenseError
from predictor.sense.words.ngrams import ngrams

NGRAM_COLUMNS = ["modality", "ngram", "p_h", "rating", "above_mean", "n_words", "words"]
SUMMARY_COLUMNS = ["modality", "found", "kept", "n", "r", "p", "p_permutation"]


class Sublexical(NamedTuple):
    ngrams: pd.DataFrame
    """The kept n-grams of each modality, highest P_H first."""
    correlations: pd.DataFrame
    """Per modality: n-grams `found` and `kept`, and r over the `n` kept ones that have a rating."""


def sublexical(
    rates: pd.DataFrame,
    ngram_ratings: pd.DataFrame | None = None,
    min_words: int = MIN_WORDS,
    permutations: int = PERMUTATIONS,
    seed: int = 0,
) -> Sublexical:
    """Correlate P_H, the mean rate of the words that hold an n-gram, with the n-gram's rating.

    Only n-grams with P_H above the modality's mean rate are kept. They overlap, and are chosen by
    their outcome, so Pearson's `p` is unsafe. `p_permutation` shuffles the rates within
    questions and repeats the choice each time. `ngram_ratings` is indexed by n-gram, with a
    column per modality.

    >>> rates = pd.DataFrame({"question": "Q1", "modality": "visual", "rate": [.8, .6, .4, .2],
    ...                       "word": ["glim", "glop", "fod", "fon"]})
    >>> sublexical(rates, min_words=2).ngrams[["ngram", "p_h", "words"]]
      ngram  p_h      words
    0    gl  0.7  glim glop
    """
    if min_words < 2:
        raise SenseError("An n-gram must recur to be analysed: ask for at least 2 words.")
    rated = pd.DataFrame() if ngram_ratings is None else ngram_ratings
    if rated.index.hasnans or rated.index.has_duplicates:
        raise SenseError("Give each n-gram one row, and read them with keep_default_na=False.")
    kept_rows, summary = [], []
    for modality, words in by_modality(rates):
        spellings, rate = words["word"].str.lower().to_numpy(), words["rate"].to_numpy()
        holders = recurring_ngrams(spellings, min_words)
        if not holders:
            summary.append({"modality": modality, "found": 0, "kept": 0, "n": 0})
            continue
        shares = _shares(spellings, holders)
        rating = rated.reindex(index=list(holders), columns=[modality]).to_numpy(float).ravel()
        p_h, mean = rate @ shares, rate.mean()
        kept = p_h > mean + ROUNDING
        found = list(holders.items())
        for at in sorted(np.flatnonzero(kept), key=lambda at: -p_h[at].round(12)):
            ngram, holding = found[at]
            figures = (p_h[at], rating[at], p_h[at] - mean, len(holding))
            kept_rows.append((modality, ngram, *figures, " ".join(holding)))

        n, r = (kept & ~np.isnan(rating)).sum(), float(_kept_correlation(p_h, rating, mean))
        row = {"modality": modality, "found": len(holders), "kept": kept.sum(), "n": n, "r": r}
        if not np.isnan(r):
            shuffles = shuffles_within(words["question"], permutations, np.random.default_rng(seed))
            null = over_shuffles(partial(_shuffled, rate, shares, rating), shuffles)
            row |= {"p": float(pearson_p(r, n)), "p_permutation": float(permutation_p(r, null))}
        summary.append(row)
    table = pd.DataFrame(summary).reindex(columns=SUMMARY_COLUMNS)
    table["p_permutation_holm"] = holm(table["p_permutation"])
    return Sublexical(pd.DataFrame(kept_rows, columns=NGRAM_COLUMNS), table)


def recurring_ngrams(words: Iterable[str], min_words: int) -> dict[str, list[str]]:
    """The 2- to 4-grams in at least `min_words` words, each with those words.

    One is dropped if a longer one that contains it has the same words.

    >>> recurring_ngrams(["glim", "glip", "glod"], 2)
    {'gl': ['glim', 'glip', 'glod'], 'gli': ['glim', 'glip']}
    """
    holders = defaultdict(list)
    for word in dict.fromkeys(words):
        for ngram in set(ngrams(word)):
            holders[ngram].append(word)
    recurring = {ngram: found for ngram, found in holders.items() if len(found) >= min_words}
    redundant = {
        part
        for ngram, found in recurring.items()
        for part in ngrams(ngram)
        if part != ngram and recurring[part] == found
    }
    return {ngram: recurring[ngram] for ngram in sorted(recurring.keys() - redundant)}


def _shares(spellings: np.ndarray, holders: dict[str, list[str]]) -> csr_array:
    """A row per spelling and a column per n-gram, which averages the words that hold it."""
    places = pd.Series(spellings).groupby(spellings).indices
    rows = [np.concatenate([places[word] for word in found]) for found in holders.values()]
    sizes = np.array([len(each) for each in rows])
    at = np.concatenate(rows), np.arange(len(rows)).repeat(sizes)
    return csr_array((1 / sizes.repeat(sizes), at), (len(spellings), len(rows)))


def _shuffled(
    rate: np.ndarray, shares: csr_array, rating: np.ndarray, shuffles: np.ndarray
) -> np.ndarray:
    return _kept_correlation(rate[shuffles] @ shares, rating, rate.mean())


def _kept_correlation(p_h: np.ndarray, rating: np.ndarray, mean: float) -> np.ndarray:
    kept = (p_h > mean + ROUNDING) & ~np.isnan(rating)
    return np.where(kept.sum(axis=-1) >= 3, pearson(p_h, rating, kept), np.nan)

"""Simulated studies in which the model knows nothing and words vary, but people do not."""

import numpy as np
import pandas as pd
from scipy.stats import binom

from analysis.stats.correlation import correlations
from analysis.stats.rates import selection_rates
from analysis.stats.simulation import simulate_responses
from analysis.stats.sublexical import sublexical
from analysis.stats.targets import target_rates
from predictor.sense.words.ngrams import ngrams

STUDIES, PEOPLE, PERMUTATIONS = 500, 281, 999


def null_p_values(
    design: pd.DataFrame, ngram_ratings: pd.DataFrame, seed: int, permutations: int = PERMUTATIONS
) -> dict[str, list[float]]:
    """Each test's p values in one simulated study."""
    responses = simulate_responses(design, PEOPLE, effect=0, seed=seed, slope_sd=0)
    rates = selection_rates(responses)
    words, targets = correlations(rates, permutations, seed), target_rates(rates, responses)
    letters = sublexical(rates, ngram_ratings, permutations=permutations, seed=seed).correlations

    partial = correlations(_swayed_by(design["word"].str.len(), design, seed), permutations, seed)
    liking = pd.Series(
        np.random.default_rng(seed).normal(size=len(ngram_ratings)), ngram_ratings.index
    ).to_dict()
    spelling = _swayed_by(
        design["word"].map(lambda word: sum(liking[n] for n in ngrams(word))), design, seed
    )
    swayed = sublexical(spelling, ngram_ratings, permutations=permutations, seed=seed).correlations

    pooled = rates[rates["role"] == "target"].groupby("modality")[["chosen", "shown"]].sum()
    chosen, shown, chance = pooled["chosen"], pooled["shown"], targets["chance"].iloc[-1]
    tails = zip(binom.cdf(chosen, shown, chance), binom.sf(chosen - 1, shown, chance), strict=True)
    tests = {
        "Correlation, permutation": words["p_permutation"],
        "Correlation, any modality after Holm": [words["p_permutation_holm"].min()],
        "Partial correlation": words["p_partial"],
        "Partial correlation, when people like long words": partial["p_partial"],
        "Targets against chance": targets["p"].iloc[:-1],
        "Targets against chance, all modalities": targets["p"].iloc[-1:],
        "Sublexical, permutation": letters["p_permutation"].dropna(),
        "Sublexical, when people like other n-grams": swayed["p_permutation"].dropna(),
        "For comparison: the paper's Pearson p": words["p"],
        "For comparison: the paper's sublexical Pearson p": letters["p"].dropna(),
        "Not reported: single answers against chance": [2 * min(pair) for pair in tails],
    }
    return {name: list(p) for name, p in tests.items()}


def _swayed_by(cause: pd.Series, design: pd.DataFrame, seed: int) -> pd.DataFrame:
    """The rates of people who follow something other than the model's rating."""
    responses = simulate_responses(
        design.assign(rating=cause), PEOPLE, effect=0.6, seed=seed + STUDIES, slope_sd=0
    )
    return selection_rates(responses).assign(rating=design["rating"])

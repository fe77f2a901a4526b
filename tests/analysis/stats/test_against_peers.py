"""Each statistic beside an implementation that we did not write, or a brute-force reading."""

from itertools import combinations, permutations, product

import numpy as np
import pandas as pd
import pingouin
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import pearsonr
from statsmodels.stats.multitest import multipletests

from analysis.stats.correlation import correlations
from analysis.stats.rates import selection_rates
from analysis.stats.reliability import split_half
from analysis.stats.significance import holm, shuffles_within
from analysis.stats.simulation import simulate_responses
from analysis.stats.sublexical import recurring_ngrams, sublexical
from analysis.stats.targets import target_rates
from harness.studies import make_design
from tests.analysis.stats.studies import some_ngram_ratings, some_rates

SEEDS = st.integers(0, 10_000)
few = settings(max_examples=8)


@few
@given(SEEDS)
def test_correlation_is_scipys_and_the_partial_is_pingouins(seed):
    rates = some_rates(seed).assign(length=lambda table: table["word"].str.len())
    for row in correlations(rates, permutations=9).itertuples():
        words = rates[rates["modality"] == row.modality]
        theirs = pearsonr(words["rate"], words["rating"])
        assert (row.n, row.r, row.p) == pytest.approx((28, theirs.statistic, theirs.pvalue))
        assert (row.ci_low, row.ci_high) == pytest.approx(theirs.confidence_interval())
        assert row.r_length == pytest.approx(words["rate"].corr(words["length"]))
        partial = pingouin.partial_corr(words, "rate", "rating", "length").iloc[0]
        assert row.r_partial == pytest.approx(partial["r"])
        assert [row.partial_low, row.partial_high] == pytest.approx(partial["CI95"], abs=0.0051)


@few  # statsmodels collects garbage on every call
@given(st.lists(st.floats(0, 1) | st.just(np.nan), min_size=4, max_size=12))
def test_holm_is_statsmodels_over_the_tests_that_ran(p):
    p = np.array(p)
    ran = ~np.isnan(p)
    assert np.isnan(holm(p)).tolist() == np.isnan(p).tolist()
    if ran.any():
        assert holm(p)[ran] == pytest.approx(multipletests(p[ran], method="holm")[1])


@few
@given(SEEDS, st.integers(1, 3), st.integers(2, 4))
def test_targets_against_chance_is_statsmodels_regression(seed, targets, distractors):
    rates = some_rates(seed, targets=targets, distractors=distractors)
    chance = targets / (targets + distractors)
    for row in target_rates(rates).itertuples():
        words = rates if row.modality == "all" else rates[rates["modality"] == row.modality]
        fit = smf.ols("rate ~ role + question", words).fit()
        interval = fit.conf_int().loc["role[T.target]"].to_numpy()
        assert row.rate == pytest.approx(words.loc[words["role"] == "target", "rate"].mean())
        assert (row.chance, row.p) == pytest.approx((chance, fit.pvalues["role[T.target]"]))
        assert (row.difference_low, row.difference_high) == pytest.approx(interval)
        assert (row.ci_low, row.ci_high) == pytest.approx(chance + (1 - chance) * interval)


@given(st.lists(st.sampled_from("abc"), min_size=1, max_size=12))
def test_a_shuffle_keeps_every_item_in_its_group(groups):
    for order in shuffles_within(groups, 5, np.random.default_rng(0)):
        assert sorted(order) == list(range(len(groups)))
        assert [groups[at] for at in order] == groups


SMALL = pd.DataFrame(
    {
        "question": ["Q1"] * 4 + ["Q2"] * 4,
        "modality": "visual",
        "word": ["abcd", "cdefg", "efghab", "ghij", "ijabkl", "klcdmnn", "mnef", "ghmnijk"],
        "rate": [0.81, 0.62, 0.35, 0.22, 0.74, 0.43, 0.57, 0.26],
        "rating": [0.9, 0.3, 0.6, 0.2, 0.7, 0.5, 0.4, 0.45],
    }
)
EVERY_ORDER = [[*a, *b] for a, b in product(permutations(range(4)), permutations(range(4, 8)))]


def exact_p(statistic, values):
    null = np.abs([statistic(values[order]) for order in EVERY_ORDER])
    return (null[~np.isnan(null)] >= abs(statistic(values)) - 1e-9).mean()


def test_permutation_p_values_match_a_count_of_every_order():
    rate, rating, length = SMALL["rate"].to_numpy(), SMALL["rating"], SMALL["word"].str.len()

    def residuals(values):
        return values - np.polyval(np.polyfit(length, values, 1), length)

    row = correlations(SMALL, permutations=99_999).iloc[0]
    plain = exact_p(lambda rates: np.corrcoef(rates, rating)[0, 1], rate)
    left = residuals(rating.to_numpy())
    partial = exact_p(lambda rates: np.corrcoef(residuals(rates), left)[0, 1], residuals(rate))
    assert 0.01 < plain < 0.9 and 0.01 < partial < 0.9
    assert (row["p_permutation"], row["p_partial"]) == pytest.approx((plain, partial), abs=0.005)


def every_recurring_ngram(words, min_words):
    found = {
        w[a:b] for w in words for a, b in combinations(range(len(w) + 1), 2) if 2 <= b - a <= 4
    }
    held = {ngram: [word for word in words if ngram in word] for ngram in found}
    return {
        ngram: holders
        for ngram, holders in held.items()
        if len(holders) >= min_words
        and not any(ngram != other and ngram in other and held[other] == holders for other in held)
    }


@given(st.lists(st.text("abn", min_size=1, max_size=7), unique=True), st.integers(2, 4))
def test_recurring_ngrams_match_a_brute_force_reading(words, min_words):
    assert recurring_ngrams(words, min_words) == every_recurring_ngram(words, min_words)


def test_sublexical_p_repeats_the_selection_in_every_order():
    ratings, words = some_ngram_ratings(SMALL), SMALL["word"].tolist()
    held, rated = every_recurring_ngram(words, 2), ratings["visual"].to_dict()

    def kept(rates):
        p_h = {n: np.mean([rates[words.index(word)] for word in held[n]]) for n in held}
        return {ngram: p for ngram, p in p_h.items() if p > rates.mean() + 1e-9}

    def statistic(rates):
        p_h = kept(rates)
        if len(p_h) < 3 or np.ptp(list(p_h.values())) < 1e-9:
            return np.nan
        return np.corrcoef(list(p_h.values()), [rated[ngram] for ngram in p_h])[0, 1]

    rate = SMALL["rate"].to_numpy()
    ngrams, summary = sublexical(SMALL, ratings, min_words=2, permutations=99_999)
    row = summary.iloc[0]
    assert dict(zip(ngrams["ngram"], ngrams["p_h"], strict=True)) == pytest.approx(kept(rate))
    assert (row["r"], row["p"]) == pytest.approx(tuple(pearsonr(ngrams["p_h"], ngrams["rating"])))
    assert row["p_permutation"] == pytest.approx(exact_p(statistic, rate), abs=0.005)


def test_reliability_is_spearman_brown_over_every_split():
    responses = simulate_responses(make_design(["visual"]), 10, word_sd=1.5)
    shown = pd.Series(responses.mark, [responses.person, responses.row]).unstack()
    agreement = np.nanmean(
        [
            shown.loc[list(half)].mean().corr(shown.drop(list(half)).mean())
            for half in combinations(range(10), 5)
        ]
    )
    row = split_half(responses, splits=20_000).iloc[0]
    assert row["reliability"] == pytest.approx(2 * agreement / (1 + agreement), abs=0.003)
    assert row["ceiling"] ** 2 == pytest.approx(row["reliability"])


def test_reliability_predicts_the_agreement_of_two_samples():
    responses = simulate_responses(make_design(["visual"], questions=40), 4800, 1)
    first = np.arange(4800) < 2400
    one, other = (selection_rates(responses.of(who))["rate"] for who in (first, ~first))
    predicted = split_half(responses.of(first))["reliability"].item()
    assert predicted == pytest.approx(one.corr(other), abs=0.04)

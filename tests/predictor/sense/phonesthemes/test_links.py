import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from predictor.sense.phonesthemes.links import Groups


def one_group(member, lengths):
    return Groups(sparse.csr_array(np.array([member], dtype=float)), np.asarray(lengths))


def test_the_effect_is_the_coefficient_of_a_regression_on_length():
    rng = np.random.default_rng(0)
    length = rng.integers(3, 9, 400)
    form = rng.random(400) < 0.4 / length
    rating = 0.05 * length + 0.1 * form + rng.normal(0, 0.1, 400)
    data = pd.DataFrame({"rating": rating, "form": form * 1.0, "length": length})
    fit = smf.ols("rating ~ form + C(length)", data).fit()

    link = one_group(form, length).links(rating).iloc[0]

    assert link["effect"] == pytest.approx(fit.params["form"])
    assert [link["ci_low"], link["ci_high"]] == pytest.approx(fit.conf_int().loc["form"], abs=0.01)


def test_a_form_of_short_words_is_not_credited_with_their_length():
    length = np.repeat([3, 9], 200)
    rating = np.where(length == 3, 0.8, 0.2) + np.tile([-0.1, 0.1], 200)

    link = one_group(np.arange(400) < 50, length).links(rating).iloc[0]

    assert link["effect"] == pytest.approx(0)
    assert link["p"] == pytest.approx(1, abs=0.02)


def test_p_matches_real_shuffles_in_a_skewed_tail_where_a_t_test_fails():
    rng = np.random.default_rng(1)
    length, rating = np.repeat([4, 7], 1000), rng.beta(0.3, 4, 2000) * np.repeat([1, 0.6], 1000)
    member = np.isin(np.arange(2000), [*range(6), *range(1000, 1004)])
    rating[:3] = 0.5
    # Ten words of 2,000 hardly ever repeat, so drawing with replacement stands in for a shuffle.
    drawn = rng.integers(0, 1000, (2_000_000, 10)) + np.repeat([0, 1000], [6, 4])
    shuffled = 2 * (rating[drawn].sum(axis=1) >= rating[member].sum()).mean()

    p = one_group(member, length).links(rating).at[0, "p"]

    assert 1e-4 < shuffled < 1e-2
    assert p == pytest.approx(shuffled, rel=0.2)
    assert stats.ttest_ind(rating[member], rating[~member]).pvalue < shuffled / 20


def test_p_is_calibrated_when_forms_mean_nothing():
    rng = np.random.default_rng(2)
    rows = rng.integers(0, 5000, (20_000, 10))
    members = sparse.csr_array((np.ones(rows.size), rows.ravel(), range(0, rows.size + 1, 10)))

    p = Groups(members, rng.integers(3, 12, 5000)).links(rng.beta(0.3, 4, 5000))["p"]

    assert (p < 0.05).mean() == pytest.approx(0.05, abs=0.005)
    assert (p < 0.001).mean() == pytest.approx(0.001, abs=0.0006)


def test_a_rare_yes_or_no_rating_is_not_overstated():
    rating = np.isin(np.arange(1000), [0, 500]).astype(float)

    p = one_group(np.arange(1000) < 10, np.full(1000, 5)).links(rating).at[0, "p"]

    assert p >= stats.hypergeom.sf(0, 1000, 2, 10)


def test_nothing_is_claimed_of_constant_ratings_or_of_a_form_that_every_word_has():
    lengths = np.full(20, 5)
    assert one_group(np.arange(20) < 8, lengths).links(np.full(20, 0.3)).at[0, "p"] == 1
    assert np.isnan(one_group(np.ones(20), lengths).links(np.linspace(0, 1, 20)).at[0, "effect"])


@given(st.lists(st.integers(0, 5), min_size=12, max_size=60), st.integers(5, 8))
def test_reversing_the_scale_reverses_the_effect_and_keeps_p(scores, size):
    rating = np.array(scores) / 5
    groups = one_group(np.arange(len(rating)) < size, np.arange(len(rating)) % 2)

    link, mirrored = groups.links(rating).iloc[0], groups.links(1 - rating).iloc[0]

    assert 0 <= link["p"] <= 1
    assert link["ci_low"] <= link["effect"] <= link["ci_high"]
    assert mirrored["effect"] == pytest.approx(-link["effect"], abs=1e-9)
    assert mirrored["p"] == pytest.approx(link["p"], abs=1e-3)

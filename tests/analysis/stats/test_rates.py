import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.proportion import proportion_confint

from analysis.stats.rates import selection_rates
from analysis.stats.responses import Responses
from analysis.stats.simulation import simulate_responses
from harness.studies import make_design
from predictor.sense.errors import SenseError
from tests.analysis.stats.studies import some_rates

DESIGN = make_design(["visual"], questions=3)
ANSWERS = st.dictionaries(
    st.tuples(st.sampled_from("abcde"), st.sampled_from(["Q1.1", "Q1.2", "Q1.3"])),
    st.sets(st.integers(0, 6), min_size=3, max_size=3),
)


def long_table(answers):
    rows = [
        (person, question, word, int(index in picked))
        for (person, question), picked in answers.items()
        for index, word in enumerate(DESIGN.loc[DESIGN["question"] == question, "word"])
    ]
    return pd.DataFrame(rows, columns=["response_id", "question", "word", "chosen"])


@given(ANSWERS)
def test_rates_are_a_plain_count_from_either_table(answers):
    trials = [(*key, sum(1 << index for index in picked)) for key, picked in answers.items()]
    trials = pd.DataFrame(trials, columns=["participant", "question", "picks"])
    long = long_table(answers)
    rates = selection_rates(Responses.from_trials(DESIGN, trials))
    assert rates["shown"].tolist() == [(long["word"] == word).sum() for word in DESIGN["word"]]
    assert rates["chosen"].tolist() == [
        long.loc[long["word"] == word, "chosen"].sum() for word in DESIGN["word"]
    ]
    assert rates["rate"].isna().tolist() == (rates["shown"] == 0).tolist()
    assert np.allclose(rates.dropna().groupby("question")["rate"].sum(), 3)
    pd.testing.assert_frame_equal(selection_rates(Responses.from_long(DESIGN, long)), rates)


def test_interval_is_statsmodels_wilson():
    rates = some_rates(0, people=8)
    low, high = proportion_confint(rates["chosen"], rates["shown"], method="wilson")
    assert np.allclose(rates["ci_low"], low) and np.allclose(rates["ci_high"], high)


def test_a_long_export_counts_only_the_included():
    long = long_table({("a", "Q1.1"): {0, 1, 2}, ("b", "Q1.1"): {4, 5, 6}})
    long["included"] = (long["response_id"] == "b").astype(int)
    assert Responses.from_long(DESIGN, long).people.tolist() == ["b"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda long: long.drop(columns="chosen"), "lacks the column chosen"),
        (lambda long: long.assign(word="zzz"), "no word 'zzz' in Q1.1"),
        (lambda long: long.assign(chosen="yes"), "must be 0 or 1"),
        (lambda long: pd.concat([long, long]), "more than once"),
    ],
)
def test_a_bad_long_table_is_named(spoil, message):
    with pytest.raises(SenseError, match=message):
        Responses.from_long(DESIGN, spoil(long_table({("a", "Q1.1"): {0, 1, 2}})))


def test_a_trial_of_an_unknown_question_is_refused():
    trials = pd.DataFrame({"participant": ["a"], "question": ["Q9"], "picks": [7]})
    with pytest.raises(SenseError, match="no question 'Q9'"):
        Responses.from_trials(DESIGN, trials)


def test_simulated_people_answer_their_share_evenly():
    responses = simulate_responses(make_design(["visual", "head"]), 10)
    assert set(np.bincount(responses.person)) == {2 * 2 * 7}
    assert set(np.bincount(responses.person, responses.mark)) == {2 * 2 * 3}
    assert set(responses.total()) == {5}

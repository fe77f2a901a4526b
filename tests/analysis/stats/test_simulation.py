import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.stats.simulation import in_turns, simulate_responses
from harness.judging import dealt_design
from predictor.sense.errors import SenseError
from predictor.sense.questions import TASKS


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 30), st.integers(0, 30), st.integers(1, 30))
def test_turns_are_even_and_repeat_nothing(count, hands, size):
    dealt = in_turns(count, hands, min(size, count), np.random.default_rng(0))
    assert np.ptp(np.bincount(dealt.ravel(), minlength=count)) <= 1
    assert all(len(set(hand)) == len(hand) for hand in dealt.tolist())


def item_means(responses):
    words = responses.design["word"].to_numpy()[responses.row]
    return pd.Series(responses.mark).groupby(words).mean()


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(
    ("lacking", "predictor", "cause"),
    [([], "", "rating"), (["rating"], "", "role"), (["rating", "role"], "kind", "kind")],
)
def test_the_effect_is_of_the_rating_the_role_or_a_variable(task, lacking, predictor, cause):
    design = dealt_design(task, 200, rounds=4)
    design["kind"] = design["word"].map(lambda word: "aab"[int(word.lstrip("w")) % 3])
    values = design.drop_duplicates("word").set_index("word")[cause].rank()
    for effect in -0.9, 0, 0.9:
        responses = simulate_responses(
            design.drop(columns=lacking), 100, 200, effect, predictor=predictor
        )
        assert item_means(responses).corr(values) == pytest.approx(effect, abs=0.2)


@pytest.mark.parametrize("task", TASKS)
def test_people_differ_in_the_effect_unless_told_not_to(task):
    def agreement(**sds):
        """Of each person's taste for targets in two halves of their answers."""
        responses = simulate_responses(dealt_design(task, 400), 300, 400, 0, **sds)
        sign = np.where(responses.design["role"] == "target", 1, -1)[responses.row]
        taste = pd.Series(sign * (responses.mark - responses.mark.mean()))
        halves = taste.groupby([responses.person, responses.trial % 2]).mean().unstack()
        return halves[0].corr(halves[1])

    assert agreement() > 0.5 and abs(agreement(slope_sd=0, mean_sd=0)) < 0.15


def test_people_differ_in_their_mean_on_a_scale_without_any_predictor():
    design = dealt_design("scale", 200).drop(columns=["role", "rating"])

    def spread(**sds):
        responses = simulate_responses(design, 200, 200, **sds)
        return pd.Series(responses.mark).groupby(responses.person).mean().std()

    assert spread() == pytest.approx(0.55, abs=0.1) and spread(mean_sd=0) < 0.15


def test_an_item_has_one_appeal_in_all_of_its_questions():
    design = dealt_design("scale", 100, rounds=2).drop(columns=["role", "rating"])
    responses = simulate_responses(design, 400, 200)
    means = design.assign(mean=responses.total(responses.mark)).groupby("word")["mean"]
    assert means.first().corr(means.last()) > 0.9


def test_an_unknown_predictor_is_named():
    with pytest.raises(SenseError, match="no variable 'colour'"):
        simulate_responses(dealt_design("scale", 4), 5, predictor="colour")

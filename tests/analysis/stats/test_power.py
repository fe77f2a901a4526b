import numpy as np
import pytest

from analysis.stats.correlation import correlations
from analysis.stats.power.calibration import effect_from
from analysis.stats.power.plan import Plan
from analysis.stats.power.simulation import answer_chances, power_table
from analysis.stats.rates import selection_rates
from analysis.stats.simulation import simulate_responses
from harness.studies import make_design
from predictor.sense.errors import SenseError
from predictor.sense.questions import CHOOSE


def many_modalities(count, questions=4):
    return make_design([f"m{n}" for n in range(count)], questions)


def test_the_worked_out_chances_are_those_of_the_response_model():
    appeal = np.array([0.9, -0.4, 0.1, 0.0, -1.2])
    picked = CHOOSE.simulate(np.tile(appeal, (200_000, 1)), 2, np.random.default_rng(0))

    answers, chances = answer_chances(appeal, 2)

    seen = [(picked == answer).all(axis=1).mean() for answer in answers]
    assert chances == pytest.approx(seen, abs=0.004)


def test_power_agrees_with_simulated_people_put_through_the_report():
    rates = selection_rates(simulate_responses(many_modalities(300), 60, effect=0.45))
    full = correlations(rates, permutations=499)

    quick = power_table(0.45, Plan([60], [4])).iloc[0]

    assert quick["power"] == pytest.approx((full["p_permutation"] < 0.05).mean(), abs=0.07)
    assert quick["r"] == pytest.approx(full["r"].mean(), abs=0.03)


def test_with_no_effect_the_test_rejects_one_time_in_twenty():
    row = power_table(0, Plan([281], [4]), simulations=4000).iloc[0]

    assert row["power"] == pytest.approx(0.05, abs=0.012)
    assert row["power_holm"] == pytest.approx(0.05 / 11, abs=0.004)


def test_more_questions_help_where_more_people_do_not():
    power = power_table(0.37, Plan([281, 30_000], [4, 12])).set_index(["questions", "participants"])

    assert power["power"][:3].tolist() == pytest.approx([0.50, 0.54, 0.88], abs=0.04)


def test_fewer_answers_than_questions_is_no_error():
    assert 0 < power_table(0.9, Plan([1], [24]), simulations=200).at[0, "power"] < 0.3


@pytest.mark.parametrize("people", [30, 600])
def test_an_earlier_study_gives_its_true_effect_however_small_it_was(people):
    responses = simulate_responses(many_modalities(150), people, effect=0.5, word_sd=0.6)

    effect = effect_from(selection_rates(responses))

    assert (effect.r, effect.word_sd) == pytest.approx((0.5, 0.6), abs=0.05)


def test_one_answer_gives_no_effect():
    with pytest.raises(SenseError, match="so few answers"):
        effect_from(selection_rates(simulate_responses(make_design(), 1)))

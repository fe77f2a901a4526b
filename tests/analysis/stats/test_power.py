import pandas as pd
import pytest

from analysis.stats.correlation import correlations
from analysis.stats.power.calibration import effect_from
from analysis.stats.power.plan import Plan
from analysis.stats.power.simulation import power_table
from analysis.stats.rates import selection_rates
from analysis.stats.simulation import Effect, simulate_responses
from harness.judging import dealt_design
from harness.powering import Case
from harness.studies import make_design
from predictor.sense.errors import SenseError
from predictor.sense.questions import TASKS


def many_modalities(count, questions=4):
    return make_design([f"m{n}" for n in range(count)], questions)


@pytest.mark.parametrize(
    "case",
    [
        Case(make_design(["any"], 4), 20, 2, 0.6),
        Case(make_design(["any"], 4, 1, 5), 150, 1, 0.37),
        Case(dealt_design("choose", 60), 100, 6, 0.4),
        Case(dealt_design("best-worst", 8, rounds=4), 20, 4, 0.8),
        Case(dealt_design("best-worst", 60, rounds=2), 100, 3, 0.35),
        Case(dealt_design("scale", 8), 20, 8, 0.9),
        Case(dealt_design("scale", 60), 100, 10, 0.4),
    ],
)
def test_power_agrees_with_the_reports_test_on_simulated_people(case):
    quick = case.quick(3)
    assert 0.2 < quick[0] < 0.8
    assert quick == pytest.approx(case.full(3, 50), abs=0.11)  # 150 tests have an SE of .04


def test_r_is_what_such_a_study_sees():
    rates = selection_rates(simulate_responses(many_modalities(100), 60, effect=0.45))
    seen = correlations(rates, permutations=9)["r"].mean()
    assert power_table(0.45, Plan([60], [4])).at[0, "r"] == pytest.approx(seen, abs=0.04)


@pytest.mark.parametrize("task", TASKS)
def test_with_no_effect_the_test_rejects_one_time_in_twenty(task):
    row = power_table(0, Plan([281], [20], task=task)).iloc[0]

    assert row["power"] == pytest.approx(0.05, abs=0.01)
    assert row["power_holm"] == pytest.approx(0.05 / 11, abs=0.003)


def test_more_questions_help_where_more_people_do_not():
    power = power_table(0.37, Plan([281, 10**6], [4, 12]))["power"]

    assert power[:3].tolist() == pytest.approx([0.47, 0.53, 0.85], abs=0.04)


@pytest.mark.parametrize("task", TASKS)
def test_people_who_differ_cost_power(task):
    plan = Plan([20], [100], 100, task=task)
    alike, usual = (power_table(Effect(0.37, slope_sd=sd), plan).at[0, "power"] for sd in (0, 0.3))
    assert alike > usual + 0.2


@pytest.mark.parametrize("task", TASKS)
def test_fewer_answers_than_questions_is_no_error_and_one_person_is_no_test(task):
    one, ten = power_table(0.9, Plan([1, 10], [100], 4, task=task))["power"]
    assert one == 0 < ten < 0.9


def test_a_covariate_that_shares_the_predictors_variance_costs_power():
    design = dealt_design("scale", 60)
    design["near"] = design["rating"] + [0.1, 0.1, -0.1, -0.1] * 15
    alone, beside = (
        power_table(0.5, Plan.of(design, 30, [100], model)).at[0, "power"]
        for model in (["rating"], ["rating", "near"])
    )
    assert alone > 0.8 > 0.4 > beside


@pytest.mark.parametrize(
    ("predictors", "message"), [([], "no rating or role"), (["page"], "vary within any question")]
)
def test_a_design_without_a_test_has_no_power(predictors, message):
    design = dealt_design("choose", 8).drop(columns=["role", "rating"])
    design["page"] = pd.factorize(design["question"])[0]
    with pytest.raises(SenseError, match=message):
        power_table(0.4, Plan.of(design, 2, predictors=predictors))


@pytest.mark.parametrize("people", [30, 600])
def test_selection_rates_give_the_true_effect_however_small_the_study_was(people):
    responses = simulate_responses(many_modalities(150), people, effect=0.5, word_sd=0.6)

    effect = effect_from(selection_rates(responses))

    assert (effect.r, effect.word_sd) == pytest.approx((0.5, 0.6), abs=0.05)


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(("people", "pages"), [(15, 40), (200, 5)])
def test_answers_give_how_people_differ_too(task, people, pages):
    design = dealt_design(task, 40, rounds=2, dimensions=[f"d{n}" for n in range(30)])
    truth = {"word_sd": 0.8, "slope_sd": 0.5, "mean_sd": 0.9}

    effect = effect_from(simulate_responses(design, people, pages, -0.5, **truth))

    truth["mean_sd"] = Effect.mean_sd if TASKS[task].relative else 0.9
    assert effect.r == pytest.approx(-0.5, abs=0.08)
    assert {name: getattr(effect, name) for name in truth} == pytest.approx(truth, rel=0.2)


def test_one_answer_gives_no_effect():
    with pytest.raises(SenseError, match="too few answers"):
        effect_from(selection_rates(simulate_responses(make_design(), 1)))

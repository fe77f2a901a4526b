import numpy as np
import pandas as pd
import pytest

from analysis.stats.effects import effects
from analysis.stats.responses import Responses
from analysis.stats.significance import holm
from harness.judging import answered, dealt_design
from predictor.sense.errors import SenseError
from tests.analysis.stats.effects import studies


def test_brands_ratings_give_lme4s_fit(real_data):
    row = effects(studies.brand(real_data, ["p", "r"]), ["Category"]).iloc[0]
    assert (row.estimate, row.se, row.df) == pytest.approx((0.7301, 0.2310, 21.50), abs=1e-3)
    assert (row.people, row["items"], row.answers) == (22, 16, 704)
    assert row.unit == "mean rating, r minus p"


def test_the_papers_study_agrees_with_the_logistic_model(real_data):
    ours = effects(studies.paper(real_data)).query("term == 'rating'").set_index("dimension")
    theirs = pd.read_csv(real_data / "paper_study/expected_glmer.csv", index_col=0)
    assert (ours["answers"] * 7).tolist() == theirs["rows"].tolist()
    assert ours["statistic"].corr(theirs["z"]) > 0.99
    assert (ours["p"] < 0.05).tolist() == (theirs["z"].abs() > 1.96).tolist()
    # A logit is worth p(1 - p) of a rate at p = 3/7, and less for rates far from it.
    assert ours["estimate"].tolist() == pytest.approx(theirs["slope"] * 0.22, abs=0.008)


def test_hollis_early_words_are_chosen_as_best(real_data):
    row = effects(studies.hollis(real_data), ["aoa"]).iloc[0]
    assert (row.people, row["items"]) == (72, 998)
    assert row.estimate == pytest.approx(-0.204, abs=0.001)
    assert row.p < 1e-20
    assert row.note == "Missing values of aoa left 42 items out of the model."


def test_an_estimate_is_the_difference_between_the_mean_marks():
    design = dealt_design("choose", 24)
    responses = answered(design, 40, pull=design["role"] == "target")
    marks = pd.Series(responses.mark).groupby(design["role"].to_numpy()[responses.row]).mean()
    row = effects(responses).set_index("term").loc["role"]
    assert row.estimate == pytest.approx(marks["target"] - marks["distractor"])
    assert row.unit == "selection rate, target minus distractor"
    assert row.ci_low < row.estimate < row.ci_high


def test_each_term_is_a_family_over_the_dimensions():
    design = dealt_design("scale", 12, dimensions="abc").assign(vowel=[*"aeo"] * 12)
    responses = answered(design, 20, pull=design["rating"])
    table = effects(responses)
    assert table["term"].tolist() == ["rating"] * 3 + ["role"] * 3
    assert table["p_holm"].tolist() == [*holm(table["p"][:3]), *holm(table["p"][3:])]

    table = effects(responses, ["vowel"])
    assert table["term"].tolist() == ["vowel", "vowel[e]", "vowel[o]"] * 3
    assert table["df_term"].tolist() == [2, 1, 1] * 3
    for _, family in table.groupby("df_term"):
        assert family["p_holm"].tolist() == holm(family["p"]).tolist()


@pytest.mark.parametrize(
    ("changes", "terms"),
    [
        ({"rating": np.nan}, ["role"]),
        ({"role": ""}, ["rating"]),
        ({"form": "gl-"}, ["role"]),
        ({"role": "", "rating": np.nan}, []),
    ],
)
def test_a_study_is_tested_on_what_it_has(changes, terms):
    design = dealt_design("choose", 12).assign(**changes)
    table = effects(answered(design, 10, along=np.zeros(12)))
    assert table["term"].tolist() == terms
    assert list(table)[:7] == ["dimension", "term", "estimate", "se", "statistic", "p", "p_holm"]


def test_numbers_written_as_text_are_numbers_in_their_own_units():
    design = dealt_design("scale", 12)
    design["per_mille"] = (design["rating"] * 1000).astype(str)
    responses = answered(design, 20, pull=design["rating"])
    rating, per_mille = (effects(responses, [name]).iloc[0] for name in ("rating", "per_mille"))
    assert per_mille.estimate * 1000 * design["rating"].std() == pytest.approx(rating.estimate)
    assert per_mille.unit == "mean rating per unit of per_mille"


def test_an_unknown_or_unusable_variable_is_refused():
    design = dealt_design("scale", 30).assign(pitch=[*range(29), "high"])
    responses = answered(design, 5)
    with pytest.raises(SenseError, match="no variable 'pich'. Choose from rating, role, pitch and"):
        effects(responses, ["pich"])
    with pytest.raises(SenseError, match="pitch is not all numbers: it holds 'high'"):
        effects(responses, ["pitch"])


def test_a_constant_is_left_out_and_the_rest_is_tested():
    design = dealt_design("choose", 12).assign(block=np.arange(12) // 4)
    responses = answered(design, 20, slope_sd=1)
    block, rating = effects(responses, ["block", "rating"]).itertuples()
    assert block.note == "There is no test, as block does not vary within any question."
    assert np.isnan(block.p_holm)
    assert rating.p == pytest.approx(effects(responses)["p"][0])
    assert "The model leaves out block" in rating.note


def test_variables_that_go_together_are_named():
    design = dealt_design("scale", 12)
    design["twice"] = 2 * design["rating"]
    table = effects(answered(design, 20), ["rating", "length", "twice"])
    assert table["p"].isna().all()
    assert set(table["note"]) == {
        "There is no test, as rating and twice cannot be told apart in these items."
    }


@pytest.mark.parametrize("task", ["choose", "scale"])
def test_two_items_cannot_speak_for_others_however_many_people_agree(task):
    design = dealt_design(task, 2)
    table = effects(answered(design, 500, 4, pull=design["rating"] * 4))
    assert (table["estimate"] > 0.2).all()
    assert table[["se", "p", "p_holm", "ci_low"]].isna().all(axis=None)
    assert table["note"].str.startswith("The fit is singular").all()


def test_a_variance_of_zero_is_said():
    design = dealt_design("scale", 8)
    picks = [(person + item) % 2 + item % 5 for person in range(20) for item in range(8)]
    trials = pd.DataFrame({"participant": np.arange(160) // 8, "question": [*design.question] * 20})
    row = effects(Responses.from_trials(design, trials.assign(picks=picks))).iloc[0]
    assert (row.sd_people, row.p > 0) == (0, True)
    assert "people's means" in row.note


def test_answers_without_any_noise_have_no_test():
    design = dealt_design("choose", 12)
    table = effects(answered(design, 20, pull=design["rating"] * 1e4))
    assert table["p"].isna().all()
    assert table["note"].str.startswith("The model could not be fitted").all()


@pytest.mark.parametrize("people", [0, 1])
def test_too_few_people_have_no_test(people):
    responses = answered(dealt_design("choose", 12), 5)
    table = effects(responses.of(np.arange(5) < people))
    assert table["note"].tolist() == ["There are too few answers for a test."] * 2
    assert table["p_holm"].isna().all()

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from analysis.stats.effects import effects, sample
from analysis.stats.significance import holm
from harness import published
from harness.judging import answered, dealt_design
from predictor.sense.errors import SenseError


def test_brands_ratings_give_lme4s_fit(real_data):
    row = effects(published.brand(real_data, ["p", "r"]), ["category"]).iloc[0]
    assert (row.estimate, row.se) == pytest.approx((0.730, 0.231), abs=1e-3)
    assert (row.term, row.people, row["items"], row.answers) == ("Category", 22, 16, 704)
    assert row.unit == "mean rating, r minus p"


def test_the_papers_study_gives_glmers_fit_with_wider_errors(real_data):
    ours = effects(published.paper(real_data), ["rating"])
    theirs = pd.read_csv(real_data / "paper_study/expected_glmer.csv")
    assert (ours["answers"] * 7).tolist() == theirs["rows"].tolist()
    fitted = ours[["estimate", "sd_items", "sd_slopes"]].to_numpy()
    assert fitted == pytest.approx(theirs[["slope", "sd_item", "sd_person"]].to_numpy(), abs=1e-3)
    # 28 words in 4 questions leave 23 degrees of freedom.
    assert (ours["se"] / theirs["se"]).between(1.05, (28 / 23) ** 0.5).all()


def test_hollis_early_words_are_chosen_as_best(real_data):
    row = effects(published.hollis(real_data), ["aoa"]).iloc[0]
    assert (row.people, row["items"]) == (72, 998)
    assert row.estimate == pytest.approx(-0.205, abs=0.005)
    assert row.p < 1e-20
    assert row.note == "Missing values of aoa left 42 items out of the model."


def test_a_linear_estimate_is_the_difference_between_the_mean_marks():
    design = dealt_design("best-worst", 24)
    responses = answered(design, 40, pull=design["role"] == "target")
    marks = pd.Series(responses.mark).groupby(design["role"].to_numpy()[responses.row]).mean()
    row = effects(responses).set_index("term").loc["role"]
    assert row.estimate == pytest.approx(marks["target"] - marks["distractor"], abs=1e-4)
    assert row.unit == "best-minus-worst rate, target minus distractor"
    assert row.ci_low < row.estimate < row.ci_high


@pytest.mark.parametrize("rounds", [1, 6])
def test_pairs_give_the_log_odds_of_picking_the_target(rounds):
    design = dealt_design("choose", 120, rounds=rounds)
    row = effects(answered(design, 100, 30, pull=design["role"] == "target"), ["role"]).iloc[0]
    assert row.estimate == pytest.approx(1, abs=0.2)
    assert row.unit == "log odds, target minus distractor"


def test_batches_are_fewer_where_items_are_many(monkeypatch):
    monkeypatch.setattr(sample, "MOST_CROSSINGS", 1000)
    row = effects(answered(dealt_design("scale", 20), 60, mean_sd=1), ["rating"]).iloc[0]
    assert "pooled into 50 batches" in row.note


def test_many_people_form_batches_which_give_nearly_the_same(monkeypatch):
    design = dealt_design("scale", 16)
    responses = answered(design, 1200, 4, pull=design["rating"], slope_sd=0.5, mean_sd=0.5)
    batched = effects(responses, ["rating"]).iloc[0]
    monkeypatch.setattr(sample, "MOST_PEOPLE", 2000)
    whole = effects(responses, ["rating"]).iloc[0]
    assert (batched.estimate, batched.se) == pytest.approx((whole.estimate, whole.se), abs=0.01)
    assert (batched.people, whole.note) == (1200, "")
    assert "200 batches" in batched.note


def test_a_fit_prints_nothing_in_any_thread(capfd):
    responses = answered(dealt_design("scale", 12), 1200, 3)
    effects(responses)
    with ThreadPoolExecutor() as aside:
        aside.submit(effects, responses).result()
    assert capfd.readouterr() == ("", "")


def cued(cues=12):
    """Hear a word, and pick one of two shapes."""
    design = pd.DataFrame({"cue": np.arange(cues).repeat(2), "word": ["round", "spiky"] * cues})
    design["voiced"] = np.where(design["cue"] % 2, "yes", "no")
    fits = (design["voiced"] == "yes") == (design["word"] == "round")
    design["role"] = np.where(fits, "target", "distractor")
    return design.astype(str).assign(question=design["cue"], modality="shape", picks=1)


def test_a_cues_variable_is_its_effect_on_which_option_is_chosen():
    design = cued()
    leaning = 1.5 * (design["word"] == "round")
    pull = leaning + (design["role"] == "target")
    responses = answered(design, 200, pull=pull, along=np.zeros(len(design)))
    voiced, role = effects(responses, ["voiced"]).iloc[0], effects(responses).iloc[0]
    assert voiced.unit == "log odds, spiky minus round: yes minus no"
    assert voiced.estimate == pytest.approx(-2, abs=0.3)
    assert role.estimate == pytest.approx(-voiced.estimate / 2, abs=0.01)
    assert role.p == pytest.approx(voiced.p, rel=0.2)
    assert role.df < 20


def test_two_shapes_cannot_speak_for_shapes_in_general():
    design = cued().assign(corners=[0, 5] * 12)
    table = effects(answered(design, 30, along=np.zeros(24)), ["corners", "voiced"])
    assert table["p"].isna().tolist() == [True, False]


def test_a_variable_may_differ_between_showings_of_a_word():
    design = dealt_design("scale", 12, rounds=2).assign(voice=["low"] * 12 + ["high"] * 12)
    row = effects(answered(design, 30, pull=design["voice"] == "low"), ["voice"]).iloc[0]
    assert row.estimate == pytest.approx(0.9, abs=0.3)
    assert row.p < 0.001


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
    assert per_mille.estimate * 1000 * design["rating"].std(ddof=0) == pytest.approx(
        rating.estimate, 1e-4
    )
    assert per_mille.unit == "mean rating per unit of per_mille"


def test_an_unknown_or_unusable_variable_is_refused():
    design = dealt_design("scale", 30).assign(pitch=[*range(29), "high"])
    responses = answered(design, 5)
    with pytest.raises(
        SenseError, match=r"no variable 'pich'. Choose from rating, role, pitch and"
    ):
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
    assert table[["se", "p", "p_holm", "ci_low"]].isna().all(axis=None)
    assert table["note"].str.startswith("There is no test, as the items are too few").all()


def test_a_variance_of_zero_is_said_and_still_tested():
    design = dealt_design("choose", 24)
    table = pd.concat(effects(answered(design, 20, seed=seed), ["rating"]) for seed in range(6))
    said = table["note"].str.contains("participant slopes was estimated at or near zero")
    assert said.tolist() == (table["sd_slopes"] < 0.03).tolist()
    assert said.any()
    assert table["p"].notna().all()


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

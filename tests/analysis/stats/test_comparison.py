import numpy as np
import pytest
from scipy import stats

from analysis.stats.comparison.scores import OWN, compare_models, compare_ratings
from analysis.stats.comparison.summary import comparison_figure, comparison_findings
from analysis.stats.rates import selection_rates
from analysis.stats.scores import item_scores
from analysis.stats.simulation import simulate_responses
from harness.judging import answered, dealt_design
from harness.studies import make_design
from predictor.sense.errors import SenseError
from predictor.sense.plotting import render


@pytest.fixture(scope="module")
def responses():
    design = make_design(["visual", "head", "mouth"])
    design.loc[[30, 60], "word"] = design.at[0, "word"]
    return simulate_responses(design, 200, effect=0.7)


@pytest.fixture(scope="module")
def noise(responses):
    return np.random.default_rng(5).random(len(responses.design))


def test_the_difference_and_its_interval_match_a_plain_jackknife(responses, noise):
    rates = selection_rates(responses).assign(noise=noise)

    def lead(rows):
        return np.mean(
            [
                stats.pearsonr(own["rate"], own["rating"])[0]
                - stats.pearsonr(own["rate"], own["noise"])[0]
                for _, own in rows.groupby("modality")
            ]
        )

    left = np.array([lead(rates[rates["word"] != word]) for word in rates["word"].unique()])
    pseudovalues = len(left) * lead(rates) - (len(left) - 1) * left
    expected = stats.t.interval(0.95, len(left) - 1, lead(rates), stats.sem(pseudovalues))

    comparison = compare_ratings(responses, {"noise": noise})

    pair = comparison.differences.iloc[0]
    assert (pair["model"], pair["other"]) == (OWN, "noise")
    assert pair["difference"] == pytest.approx(lead(rates))
    assert (pair["ci_low"], pair["ci_high"]) == pytest.approx(expected)
    assert comparison.models["significant_holm"].tolist() == [3, 0]
    assert "a clear lead" in comparison_findings(comparison)[1]


def test_all_models_are_scored_on_the_words_that_all_can_rate(responses, noise):
    partial = np.where((responses.design["modality"] == "mouth") | (noise < 0.1), np.nan, noise)

    comparison = compare_ratings(responses, {"partial": partial})

    assert comparison.left_out == np.isnan(partial).sum()
    assert set(comparison.modalities["modality"]) == {"visual", "head"}
    assert comparison.modalities.groupby("model")["n"].sum().nunique() == 1


def test_identical_ratings_have_no_winner(responses):
    comparison = compare_ratings(responses, {"twin": responses.design["rating"] + 1e-8})

    assert comparison_findings(comparison)[1].endswith("is the same.")


def test_a_model_with_nothing_to_say_is_named(responses, noise):
    with pytest.raises(SenseError, match="The model glove rates none"):
        compare_ratings(responses, {"glove": noise * np.nan})
    with pytest.raises(SenseError, match="Nothing can be compared"):
        compare_ratings(responses, {"flat": noise * 0})


def test_an_encoders_rounding_is_no_lead(responses):
    rounding = np.random.default_rng(0).uniform(-2e-5, 2e-5, len(responses.design))
    comparison = compare_ratings(responses, {"again": responses.design["rating"] + rounding}, 99)
    assert comparison_findings(comparison)[1].endswith("is the same.")


@pytest.mark.parametrize("jitter", [0.002, 0.01, 0.05, 0.2])
def test_only_a_significant_difference_that_shows_is_a_lead(responses, noise, jitter):
    near = responses.design["rating"] + jitter * (noise - 0.5)
    comparison = compare_ratings(responses, {"near": near}, 99)

    said = " ".join(comparison_findings(comparison))

    pair = comparison.differences.iloc[0]
    leads = pair["p_holm"] < 0.05 and pair["difference"] >= 0.0005
    assert ("lead" in said, "best" in said) == (leads, leads)
    assert "is .000" not in said


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_any_task_is_compared_over_its_item_scores(task):
    design = dealt_design(task, 40, rounds=1 if task == "scale" else 6)
    truth = design["rating"]
    responses = answered(design.assign(rating=np.nan, role=""), 30, pull=3 * truth, along=truth)

    comparison = compare_ratings(responses, {"truth": truth}, 99)

    scores = item_scores(responses).set_index("item")["score"]
    rated = truth.groupby(design["word"]).first()[scores.index]
    assert comparison.models["model"].tolist() == ["truth"]
    assert comparison.models["mean_r"].item() == pytest.approx(stats.pearsonr(scores, rated)[0])
    assert (comparison.modalities["n"].item(), comparison.left_out) == (40, 0)
    assert "correlate with the model truth" in comparison_findings(comparison)[0]
    assert render(comparison_figure(comparison))


def test_what_no_model_can_rate_is_refused_with_the_reason():
    design = dealt_design("scale", 8)
    for changed, reason in (
        (design, "rates none of this study's dimensions. It rates auditory.* asks about size"),
        (design.assign(word=design["word"] + ".wav"), "rates written words"),
    ):
        with pytest.raises(SenseError, match=reason):
            compare_models(answered(changed, 3))
    with pytest.raises(SenseError, match="have cues"):
        compare_ratings(answered(design.assign(cue="bouba"), 3), {"any": design["rating"]})

import numpy as np
import pandas as pd
import pytest

from analysis.stats.findings import findings, not_computed
from analysis.stats.responses import Responses
from analysis.stats.results import analyze_responses
from analysis.stats.simulation import simulate_responses
from harness.studies import make_design
from predictor.sense.errors import SenseError
from tests.analysis.stats.studies import some_ngram_ratings

pytestmark = pytest.mark.filterwarnings("error")

DESIGN = make_design(["visual", "foot_leg"])


def results_of(responses):
    return analyze_responses(responses, some_ngram_ratings(responses.design), 2, permutations=999)


def test_no_responses():
    results = results_of(simulate_responses(DESIGN, 0))
    assert results.correlations["n"].tolist() == [0, 0]
    assert results.correlations.drop(columns=["modality", "n"]).isna().all(axis=None)
    assert findings(results) == ["There are no responses to analyse yet."]
    assert "cannot be computed until someone finishes" in not_computed(results)[0]


def test_one_response():
    results = results_of(simulate_responses(DESIGN, 1))
    assert results.correlations["n"].tolist() == [14, 14]
    assert findings(results) == ["There is one response so far, which is too few for any finding."]
    gap = "Reliability cannot be computed for any modality: it takes 3 items that two people have"
    assert gap in " ".join(not_computed(results))


def test_a_constant_rating_spoils_only_its_own_modality():
    design = DESIGN.assign(rating=DESIGN["rating"].where(DESIGN["modality"] == "visual", 0.1))
    results = results_of(simulate_responses(design, 100))
    visual, foot_leg = results.correlations.itertuples()
    assert visual.p_holm == visual.p
    assert foot_leg.n == 28 and np.isnan([foot_leg.r, foot_leg.p, foot_leg.p_permutation]).all()
    assert not_computed(results) == [
        "The correlation cannot be computed for foot/leg: every word has the same rating."
    ]


def test_a_constant_rate():
    picks = [sum(1 << (person + step) % 7 for step in range(3)) for person in range(7)]
    trials = pd.DataFrame({"participant": range(7), "question": "Q1.1", "picks": picks})
    results = results_of(Responses.from_trials(DESIGN, trials))
    assert results.correlations["r"].isna().all() and results.targets["p"].isna().all()
    assert {
        "The correlation cannot be computed for visual: every word has the same selection rate.",
        "Statistics cannot be computed for foot/leg: nobody has answered these questions.",
    } <= set(not_computed(results))


def test_words_of_one_length_leave_the_correlation_as_it_is():
    design = DESIGN.assign(word=[f"w{number:03}" for number in range(len(DESIGN))])
    table = results_of(simulate_responses(design, 100)).correlations
    assert table["r_partial"].tolist() == pytest.approx(table["r"].tolist())
    assert table["r_length"].isna().all()


def test_a_rating_that_is_only_length_has_no_partial_correlation():
    results = results_of(
        simulate_responses(DESIGN.assign(rating=DESIGN["word"].str.len() / 10), 99)
    )
    assert results.correlations["r_partial"].isna().all()
    assert "The partial correlation cannot be computed for any modality" in not_computed(results)[0]


def test_missing_ngram_ratings_still_give_p_h():
    results = analyze_responses(simulate_responses(DESIGN, 100), min_words=2, permutations=99)
    assert results.sublexical["p_h"].gt(3 / 7).all() and len(results.sublexical) > 6
    assert not_computed(results) == [
        "The sublexical correlation cannot be computed for any modality: "
        "the study lacks n-gram ratings."
    ]


def test_letter_case_does_not_change_an_ngram():
    capitals = simulate_responses(DESIGN.assign(word=DESIGN["word"].str.title()), 50)
    ours = analyze_responses(capitals, some_ngram_ratings(DESIGN), 2, permutations=9).sublexical
    pd.testing.assert_frame_equal(ours, results_of(simulate_responses(DESIGN, 50)).sublexical)


def test_an_ngram_must_recur():
    with pytest.raises(SenseError, match="at least 2 words"):
        analyze_responses(simulate_responses(DESIGN, 5), min_words=1)

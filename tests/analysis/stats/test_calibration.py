"""A small run of benchmarks/calibration.py."""

import numpy as np
import pytest

from analysis.stats.correlation import correlations
from analysis.stats.rates import selection_rates
from analysis.stats.simulation import simulate_responses
from harness.null_studies import null_p_values
from harness.studies import make_design
from tests.analysis.stats.studies import some_ngram_ratings


@pytest.fixture(scope="module")
def rejected():
    design = make_design()
    design["word"] = design["word"].str.translate(str.maketrans("dfgnprvz", "bbllmsst"))
    design = design.drop_duplicates(["question", "word"])
    ratings = some_ngram_ratings(design)
    studies = [null_p_values(design, ratings, seed, permutations=199) for seed in range(50)]
    return {
        name: np.mean([p < 0.05 for study in studies for p in study[name]]) for name in studies[0]
    }


@pytest.mark.parametrize(
    "test",
    [
        "Correlation, permutation",
        "Partial correlation",
        "Partial correlation, when people like long words",
        "Targets against chance",
        "Sublexical, permutation",
    ],
)
def test_about_one_in_twenty_is_rejected_when_the_model_knows_nothing(rejected, test):
    assert 0.025 < rejected[test] < 0.075  # 550 tests, so 5% ± 2.7 standard errors


def test_the_words_vary_enough_to_fool_a_test_of_single_answers(rejected):
    assert rejected["Not reported: single answers against chance"] > 0.3


@pytest.mark.parametrize("effect", [-0.6, 0.3, 0.9])
def test_the_simulated_effect_is_the_correlation_that_a_large_study_finds(effect):
    design = make_design(["visual"], questions=50)
    rates = selection_rates(simulate_responses(design, 5000, 10, effect))
    assert correlations(rates, permutations=9)["r"].item() == pytest.approx(effect, abs=0.1)

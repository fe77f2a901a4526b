import numpy as np
import pandas as pd
import pytest

from analysis.formats.trials import read_trials
from analysis.stats.scores import item_scores
from analysis.stats.simulation import Judges
from predictor.sense import compose_design

WORDS = [f"w{n}" for n in range(40)]


def scores_of(judges, people, pages, seed):
    responses = judges.responses(people, pages, np.random.default_rng(seed))
    return item_scores(responses).set_index("item")


@pytest.mark.parametrize("people, pages", [(12, 40), (60, 10)])
@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_intervals_hold_the_true_score_when_people_differ(task, people, pages):
    """The truth is what a great many people give. With 40 pages, a person meets items again."""
    design = compose_design(WORDS, task, {"size": "How big?"}, seed=0)
    appeal, along = np.random.default_rng(0).normal(0, 0.8, (2, len(WORDS)))
    item = design["word"].map(WORDS.index).to_numpy()
    judges = Judges(design, appeal[item], along[item], slope_sd=0.5, mean_sd=0.5)
    truth = scores_of(judges, 3000, pages, 0)["score"]
    studies = pd.concat(scores_of(judges, people, pages, seed) for seed in range(1, 31))
    covered = truth[studies.index].between(studies["ci_low"], studies["ci_high"]).mean()
    assert 0.92 <= covered <= 0.98


@pytest.mark.parametrize("people, least", [(72, 0.91), (8, 0.84)])
def test_hollis_scores_follow_rated_age_of_acquisition(real_data, people, least):
    responses = read_trials(real_data / "other_studies/hollis_best_worst.csv")
    ages = pd.read_csv(real_data / "other_studies/kuperman_aoa_cut.csv", index_col="word")["aoa"]
    scores = item_scores(responses.of(np.arange(len(responses)) < people)).set_index("item")
    assert scores["score"].corr(ages) <= -least

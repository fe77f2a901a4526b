"""Norms with gaps train on the cells that they have."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense.errors import SenseError
from predictor.sense.models.evaluation import evaluate, nearest_neighbours
from predictor.sense.models.heads import FormHead
from predictor.sense.models.recipes import RECIPES
from predictor.sense.models.report import as_text, result_tables
from predictor.sense.models.split import part_of
from predictor.sense.models.training import train
from predictor.sense.norms import load_norms
from tests.predictor.toy import WORDS


@pytest.mark.parametrize("recipe", RECIPES)
def test_no_word_needs_every_rating(recipe, toy_norms, glove, monkeypatch):
    monkeypatch.setattr("predictor.sense.models.network.MIN_STEPS", 100)
    table = pd.read_csv(toy_norms)[:-1]
    table.loc[::3, "Valence"] = np.nan
    table["Arousal"] = table["Arousal"].where(table["Valence"].isna())
    table.to_csv(toy_norms, index=False)
    card, norms = train(recipe, toy_norms, vectors=glove).card, load_norms(toy_norms).table
    seen, test = (norms[norms.index.map(part_of) == part] for part in ("train", "test"))
    for name, errors in card["test"]["dimensions"].items():
        baseline = ((test[name] - seen[name].mean()) ** 2).mean()
        assert errors["baseline"]["mse"] == pytest.approx(baseline, 1e-4)
        assert errors["model"]["mse"] < baseline / 2
    (shown,) = result_tables(card)
    assert shown.header[1] == "Words"
    assert [int(row[1]) for row in shown.rows] == [*test.count(), len(test)]


@given(st.integers(0, 1000))
def test_each_dimension_comes_out_as_it_would_alone(seed):
    rng = np.random.default_rng(seed)
    vectors, (truth, *methods) = rng.normal(size=(40, 4)), rng.random((4, 40, 3))
    truth[:, 1:][rng.random((40, 2)) < 0.4] = np.nan
    knn, result = nearest_neighbours(vectors, truth, -vectors), evaluate(truth, *methods, "abc")
    for at, name in enumerate("abc"):
        cells = np.ix_(rows := ~np.isnan(truth[:, at]), [at])
        assert knn[:, [at]] == pytest.approx(
            nearest_neighbours(vectors[rows], truth[cells], -vectors)
        )
        alone = evaluate(truth[cells], *(method[cells] for method in methods), name)
        assert result["dimensions"][name] == alone["overall"]
        assert result["rated"][name] == alone["words"]


def test_the_spelling_head_takes_no_gap_for_a_rating():
    truth = np.array([[0.2 + 0.6 * word.startswith(letter) for letter in "sk"] for word in WORDS])
    ratings = np.where(np.random.default_rng(0).random(truth.shape) < 0.5, truth, np.nan)
    head = FormHead.fit(WORDS, ratings, WORDS, ratings)
    assert np.abs(head.predict(WORDS) - truth).mean() < 0.1


def test_a_dimension_with_too_few_ratings_is_named(toy_norms, glove):
    norms = load_norms(toy_norms)
    kept = norms.table.groupby(part_of).head(4).index
    norms.table["arousal"] = norms.table["arousal"][kept]
    with pytest.raises(SenseError, match=r": arousal has 4\.") as no:
        train("nonces", norms, vectors=glove)
    assert no.value.options == ("columns",)


def test_a_dimension_with_no_test_words_is_trained_and_said_to_be_untested(toy_norms, glove):
    norms = load_norms(toy_norms)
    norms.table["arousal"] = norms.table["arousal"].where(norms.table.index.map(part_of) == "train")
    model = train("nonces", norms, vectors=glove)
    assert "arousal" in model.dimensions
    assert "Too few of them to test: Arousal" in as_text(model.card)

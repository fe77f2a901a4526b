import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense.models.blending import blended, weigh
from predictor.sense.models.heads import FormHead, NetworkHead
from predictor.sense.models.model import load_model
from predictor.sense.models.split import part_of
from predictor.sense.models.training import train
from predictor.sense.norms import load_norms

HEADS, MEAN = [NetworkHead({"kind": "network"}, {}), FormHead({}, {})], np.full(2, 0.5, np.float32)


def weights(network, spelling, truth):
    heads = weigh(HEADS, MEAN, np.stack([network, spelling], axis=1), truth)
    return [head.spec["weight"] for head in heads]


def test_spelling_keeps_the_networks_weight_unless_that_costs_much():
    signal, noise, other = np.random.default_rng(0).normal(0, 0.1, (3, 2000, 2))
    truth = 0.5 + signal + noise / 2
    assert weights(0.5 + signal, 0.5 + other / 20, truth) == pytest.approx([1, 1], abs=0.03)
    assert weights(0.5 + signal, 0.5 + signal, truth) == pytest.approx([0.5, 0.5], abs=0.03)
    network, spelling = weights(0.5 + signal, 0.5 + other, truth)
    assert spelling == pytest.approx(network / 4, abs=0.01)


@given(st.integers(0, 1000), st.integers(2, 30))
def test_no_dev_words_can_silence_a_head(seed, words):
    ratings = np.random.default_rng(seed).random((3, words, 2))
    ratings[2, 0, 0] = np.nan
    network, spelling = weights(*ratings)
    assert 0.5 <= network <= 1 and 0.2 <= spelling <= network


def test_the_heads_of_earlier_models_are_averaged():
    ratings = np.random.default_rng(0).random((5, 2, 11))
    assert (blended(load_model("nonces").heads, ratings) == ratings.mean(axis=1)).all()


def test_small_norms_beat_their_neighbours_once_stored(toy_norms, glove, monkeypatch):
    monkeypatch.setattr("predictor.sense.models.network.MIN_STEPS", 100)
    model = train("nonces", toy_norms, vectors=glove)
    norms = load_norms(toy_norms).table.drop("zorp")
    test, errors = norms[norms.index.map(part_of) == "test"], model.card["test"]["overall"]
    reading = model.read(list(test.index))
    ours, halved = (
        ((r - test) ** 2).mean(axis=None) for r in (reading.ratings, reading.heads[:, ::2].mean(1))
    )
    assert ours == pytest.approx(errors["model"]["mse"], 1e-4)
    assert ours < errors["knn"]["mse"] < halved
    assert model.screen(reading.words) == pytest.approx(reading.heads[:, 2])


def test_the_423_adjectives(real_data, encoders):
    model = train("nonces", real_data / "other_norms/en_lynott_connell_2009_adj_norms.csv")
    errors = model.card["test"]["overall"]
    assert errors["model"]["mse"] < errors["knn"]["mse"]

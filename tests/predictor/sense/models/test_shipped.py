"""The shipped models, and our encoder, against work that we did not write."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr

from predictor.sense.embeddings.encoders import Encoder
from predictor.sense.embeddings.names import BERT
from predictor.sense.files.home import SHIPPED
from predictor.sense.modalities import MODALITIES
from predictor.sense.models.model import load_model
from predictor.sense.models.scoring import score
from predictor.sense.models.split import part_of
from predictor.sense.norms import load_norms

TARGETS = {"paper": 0.017, "nonces": 0.013, "words": 0.0099, "multilingual": 0.0145}


def on_own_modality(ratings, table):
    return ratings[np.arange(len(table)), table["modality"].map(MODALITIES.index)]


def test_the_authors_weights_on_our_vectors_give_their_ratings(real_data, encoders):
    design = pd.read_csv(real_data / "paper_study/design.csv")
    network = json.loads((real_data / "paper_study/network_weights.json").read_text())
    arrays = [
        np.reshape(network[f"data_{n}"], shape)
        for n, shape in enumerate(network["shapes"].values())
    ]
    values = Encoder.pin(BERT, ["cls"]).embed(list(design["word"]))[:, 0]
    for weights, bias in zip(arrays[::2], arrays[1::2], strict=True):
        values = np.maximum(values @ weights.T + bias, 0)
    assert len(design) == 308
    np.testing.assert_allclose(
        on_own_modality(values.clip(0, 1), design), design["rating"], atol=1e-5
    )


def test_nonces_predicts_the_papers_participants(real_data, encoders):
    rates = pd.read_csv(real_data / "paper_study/expected_selection_rates.csv")
    rates["rating"] = on_own_modality(load_model("nonces").rate(list(rates["word"])), rates)
    r, p = np.transpose([pearsonr(g["rating"], g["rate"]) for _, g in rates.groupby("modality")])
    assert r.mean() >= 0.5
    assert (p < 0.05).sum() >= 9


@pytest.mark.parametrize("name", TARGETS)
def test_a_shipped_model_does_as_its_card_says(real_data, encoders, name):
    model = load_model(name)
    claimed = model.card["test"]["overall"]["model"]["mse"]
    assert claimed <= TARGETS[name]
    norms = load_norms(real_data / "lancaster.csv").table
    sample = norms[norms.index.map(part_of) == "test"][::20]
    errors = ((model.rate(list(sample.index)) - sample) ** 2).mean(axis=1)
    assert errors.mean() == pytest.approx(claimed, abs=3 * errors.sem())


def test_multilingual_predicts_italian_norms_from_english_ones(real_data, encoders):
    model = load_model("multilingual")
    italian = load_norms(real_data / "other_norms/it-vergallito-2020.tsv").table
    rated = score(italian.index, model).set_index("word")
    assert italian.shape == (1121, 5)
    assert italian.corrwith(rated[italian.columns]).mean() >= 0.63
    assert model.card["norms"]["sha256"] == load_model("nonces").card["norms"]["sha256"]


def test_multilingual_knows_no_english_spelling():
    model = load_model("multilingual")
    assert model.screen(["gustoso"]) is None
    assert list(model.encoder.poolings) == ["mean"]
    assert "untested on nonce words" in model.card["caveat"]


def test_the_shipped_models_fit_in_20_mb():
    files = list((SHIPPED / "models").glob("*/*"))
    assert {path.parent.name for path in files} == set(TARGETS)
    assert sum(path.stat().st_size for path in files) < 20e6


def test_the_screen_needs_no_encoder():
    ratings = load_model("nonces").screen(["Tasteful", "tasteful", "footstep"])
    taste, foot = (
        ratings[:, MODALITIES.index("gustatory")],
        ratings[:, MODALITIES.index("foot_leg")],
    )
    assert taste[0] == taste[1] > taste[2]
    assert foot[2] > foot[0]
    assert load_model("paper").screen(["tasteful"]) is None

import json
import shutil
from functools import partial

import numpy as np
import pandas as pd
import pytest

from predictor.sense.errors import SenseError
from predictor.sense.files.home import SHIPPED, home
from predictor.sense.models.model import load_model
from predictor.sense.models.recipes import RECIPES
from predictor.sense.models.scoring import score
from predictor.sense.models.split import part_of
from predictor.sense.models.store import MODELS, list_models
from predictor.sense.models.training import train
from predictor.sense.norms import load_norms
from tests.predictor.toy import WORDS


def test_the_card_reports_the_stored_models_own_test_error(toy_model, toy_norms):
    norms = load_norms(toy_norms).table.drop("zorp")
    train_words, test = (norms[norms.index.map(part_of) == part] for part in ("train", "test"))
    errors = toy_model.card["test"]["overall"]
    rated = load_model("toy").rate(list(test.index))
    assert errors["model"]["mse"] == pytest.approx(((rated - test) ** 2).mean(axis=None), 1e-4)
    baseline = ((train_words.mean() - test) ** 2).mean(axis=None)
    assert errors["baseline"]["mse"] == pytest.approx(baseline, 1e-4)
    assert errors["model"]["mse"] < baseline / 10
    assert toy_model.dimensions == ("valence", "arousal")
    assert toy_model.card["norms"]["missing"] == 1


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_weights_owe_nothing_to_test_words(recipe, toy_norms, tiny_bert, monkeypatch):
    monkeypatch.setattr("predictor.sense.models.network.MIN_STEPS", 1)
    norms = load_norms(toy_norms)
    first = train(recipe, norms, encoder=tiny_bert)
    norms.table.loc[norms.table.index.map(part_of) == "test"] = 1.0
    second = train(recipe, norms, encoder=tiny_bert)
    reseeded = train(recipe, norms, encoder=tiny_bert, seed=1)
    assert [first.name, second.name] == [f"{recipe}-2", f"{recipe}-3"]
    assert first.fingerprint == second.fingerprint != reseeded.fingerprint
    assert first.card["test"] != second.card["test"]


@pytest.mark.parametrize("recipe", RECIPES)
def test_each_recipe_learns_and_leaves_a_missing_word_unrated(
    recipe, toy_norms, glove, monkeypatch
):
    monkeypatch.setattr("predictor.sense.models.network.MIN_STEPS", 100)
    model = train(recipe, toy_norms, vectors=glove)
    errors = model.card["test"]["overall"]
    assert errors["model"]["mse"] < errors["baseline"]["mse"] / 2
    assert np.isnan(model.rate(["bala", "zorp", "bala zorp"])).sum(axis=1).tolist() == [0, 2, 2]


def test_a_second_attempt_reuses_finished_networks(toy_norms, glove, tmp_path, monkeypatch):
    monkeypatch.setattr("predictor.sense.models.network.MIN_STEPS", 1)
    attempt = partial(train, "words", toy_norms, vectors=glove, checkpoints=tmp_path / "job")
    epochs = []

    def stop_in_the_fifth_network(stage, done, total):
        epochs.extend([done] if stage == "Training" else [])
        if len(epochs) == 85 and done == 85:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        attempt(progress=stop_in_the_fifth_network)
    resumed = attempt(progress=stop_in_the_fifth_network)
    assert epochs == [*range(1, 86), *range(81, 121)]
    assert resumed.fingerprint == train("words", toy_norms, vectors=glove).fingerprint


def test_table_3_uses_the_words_that_all_files_have(toy_norms, glove, tmp_path):
    short = tmp_path / "short.txt"
    short.write_text("".join(glove.read_text().splitlines(keepends=True)[:200]))
    card = train("paper", toy_norms, vectors=glove, compare=[short]).card
    assert sum(card["split"].values()) == len(WORDS)
    first, second = card["table3"]
    assert (first["vectors"], second["vectors"]) == ("short.txt", "glove.txt")
    assert sum(first["split"].values()) == 200
    assert first["test"] == second["test"]


def test_score_keeps_the_order_and_spelling_given(toy_model, glove):
    glove.unlink()
    words = ["tupu", " BALA ", "", "bala", None, "bala  tupu", "zorp"]
    table = score(pd.Series(words, dtype=object), "toy")
    assert list(table.columns) == ["word", "valence", "arousal"]
    assert list(table["word"]) == [word or "" for word in words]
    assert list(table["valence"].isna()) == [False, False, True, False, True, False, True]
    assert table["valence"][1] == table["valence"][3] != table["valence"][0]
    assert score("tupu", toy_model)["valence"][0] == pytest.approx(table["valence"][0], abs=1e-6)
    assert score([], toy_model).shape == (0, 3)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"name": "nonces"}, "already a model named 'nonces'"),
        ({"name": "../up"}, "A model's name has"),
        ({"seed": -1}, "The seed must be"),
        ({"encoder": "other"}, "not both"),
    ],
)
def test_bad_settings_are_refused(toy_norms, glove, settings, message):
    with pytest.raises(SenseError, match=message):
        train("paper", toy_norms, vectors=glove, **settings)


def test_too_few_words_are_refused(toy_norms, glove):
    glove.write_text("bala 1 2\n")
    with pytest.raises(SenseError, match="the norms have 301, and 1 of those"):
        train("paper", toy_norms, vectors=glove)


def test_a_stored_model_is_never_replaced(toy_model):
    with pytest.raises(SenseError, match="already a model named 'toy'"), MODELS.adding("toy", {}):
        pass
    assert load_model("toy").fingerprint == toy_model.fingerprint
    assert [path.name for path in MODELS.folder("toy").parent.iterdir()] == ["toy"]


def test_a_damaged_or_newer_model_gets_a_message(toy_model):
    folder = MODELS.folder("toy")
    (folder / "weights.safetensors").write_bytes(b"cut short")
    with pytest.raises(SenseError, match="damaged"):
        load_model("toy")
    (folder / "card.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(SenseError, match="needs a newer release"):
        load_model("toy")
    assert [card["name"] for card in list_models()] == ["nonces", "multilingual", "paper", "words"]


@pytest.mark.parametrize("card", ["", "[]", '{"format": 1}'])
def test_a_damaged_model(card):
    copy = shutil.copytree(SHIPPED / "models/paper", home() / "models/copy")
    (copy / "card.json").write_text(card)
    with pytest.raises(SenseError, match="is damaged"):
        load_model("copy")

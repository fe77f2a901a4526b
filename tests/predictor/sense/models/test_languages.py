"""A model's language, and what norms in another language do."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from predictor.sense import SenseError, load_model, load_norms, train
from predictor.sense.embeddings.encoders import Encoder
from predictor.sense.embeddings.names import MULTILINGUAL
from predictor.sense.models.card import MANY, caveat, language_in, suits
from predictor.sense.models.heads import FormHead
from predictor.sense.models.store import MODELS, model_for
from predictor.sense.norms import LANCASTER
from predictor.sense.words.languages import LANGUAGES
from predictor.sense.words.lexicon import installed_real_words


@pytest.fixture(autouse=True)
def few_steps(monkeypatch):
    monkeypatch.setattr("predictor.sense.models.network.MIN_STEPS", 40)


@pytest.fixture
def random_vectors(monkeypatch):
    """In place of any encoder's, so that nothing is downloaded."""

    def embed(self, words, progress=None, keep=False):
        draws = [np.random.default_rng(list(word.encode())).normal(0, 0.2, 384) for word in words]
        return np.array(draws, np.float32)[:, None]

    monkeypatch.setattr(Encoder, "embed", embed)


def test_each_language_has_a_model_and_no_other_languages():
    assert [model_for(code) for code in ("en", "it", "ru")] == ["nonces", *["multilingual"] * 2]
    assert model_for("en", "multilingual") == "multilingual"
    assert language_in(MODELS.read("multilingual")) == MANY
    message = "words rates English words, and these are Italian. Choose from: multilingual."
    with pytest.raises(SenseError, match=message):
        model_for("it", "words")


def test_a_model_keeps_the_language_that_it_was_given(toy_norms, glove):
    card = train(norms=toy_norms, vectors=glove, language="pt_br").card
    assert (card["language"], card["recipe"]) == ("pt-BR", "multilingual")
    assert [suits(card, code) for code in ("pt", "pt-BR", "en")] == [True, True, False]
    assert "untested on nonce words" in caveat(card)
    assert language_in(train("multilingual", toy_norms, vectors=glove).card) == "en"
    with pytest.raises(SenseError, match="names no language"):
        train(norms=toy_norms, language="Italain")


@pytest.mark.parametrize("code", ["en", "it", "de"])
def test_real_words_tell_their_language(code, toy_norms, random_vectors):
    norms = load_norms(toy_norms)
    words = installed_real_words(LANGUAGES[code])[1000 : 1000 + len(norms.table)]
    model = train(norms=replace(norms, table=norms.table.set_axis(words)))
    assert language_in(model.card) == code
    assert (model.encoder.name == MULTILINGUAL) == (code != "en")


def test_the_lancaster_norms_are_not_italian(toy_norms):
    norms = replace(load_norms(toy_norms), provenance={"sha256": LANCASTER.sha256})
    with pytest.raises(SenseError, match="The Lancaster norms are English"):
        train(norms=norms, language="it")


@pytest.mark.parametrize("recipe", [None, "nonces"])
def test_own_norms_keep_what_the_shipped_model_knows_and_add_to_it(
    recipe, toy_norms, random_vectors
):
    norms, shipped = load_norms(toy_norms), load_model("multilingual")
    words, fresh = list(norms.table.index), [f"parola{n}" for n in range(200)]

    def truth(some):
        """This lab rates higher than Lancaster did, and has a dimension of its own."""
        table = pd.DataFrame(shipped.rate(some), some, shipped.dimensions)[["visual", "auditory"]]
        table.insert(1, "round", 0.9)
        return table**0.5

    model = train(recipe, replace(norms, table=truth(words)), language="it")

    assert model.card["began_as"] == "multilingual"
    rated = pd.DataFrame(model.rate(fresh), fresh, model.dimensions)
    assert (rated.corrwith(truth(fresh))[["visual", "auditory"]] > 0.85).all()
    assert rated.mean().to_dict() == pytest.approx(truth(fresh).mean().to_dict(), abs=0.03)


def test_accented_letters_are_letters_to_another_languages_spelling_head():
    words = [f"{start}{letter}" for start in ("ba", "ca", "da", "fa") for letter in "nñ"]
    ratings = np.tile([[0.1], [0.9]], (4, 1))
    for accents in (False, True):
        plain, accented = FormHead.fit(words, ratings, words, ratings, accents).predict(
            ["man", "mañ"]
        )
        assert (accented > plain + 0.2) == accents


def test_italian_norms_improve_on_the_shipped_model(real_data, encoders, monkeypatch):
    monkeypatch.setattr("predictor.sense.models.network.MIN_STEPS", 200)
    norms = load_norms(real_data / "other_norms/it-vergallito-2020.tsv")
    held = norms.table[::3]
    own = train(norms=replace(norms, table=norms.table.drop(held.index)))

    def agreement(model):
        rated = pd.DataFrame(model.rate(list(held.index)), held.index, model.dimensions)
        return held.corrwith(rated[held.columns]).mean()

    assert language_in(own.card) == "it"
    assert agreement(own) > agreement(load_model("multilingual"))

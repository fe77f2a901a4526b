from collections import Counter

import numpy as np
import pandas as pd
import pytest

from predictor.sense.files.word_lists import read_words
from predictor.sense.modalities import MODALITIES
from predictor.sense.models.model import load_model
from predictor.sense.nonces.candidates import find_candidates
from predictor.sense.nonces.filters import rejections, within_one_edit
from predictor.sense.pools.building import build_pool
from predictor.sense.pools.pool import load_pool
from predictor.sense.pools.workshop import Workshop
from predictor.sense.progress import silent
from predictor.sense.selection.design import design_stimuli
from predictor.sense.selection.settings import Settings
from predictor.sense.words.languages import ENGLISH
from predictor.sense.words.lexicon import MOBY, WUGGY, installed_real_words
from predictor.sense.words.lexicon_file import read_lexicon
from predictor.sense.words.ngrams import ngrams, runs
from predictor.sense.words.plain import plain_words
from predictor.sense.words.wordlikeness import Trigrams, bigram_frequency, old20
from tests.predictor.sense.selection.pools import assert_matched


@pytest.fixture(scope="module")
def pool():
    return load_pool()


def test_it_was_rated_by_the_shipped_model_and_holds_every_ngram(pool):
    assert pool.dimensions == MODALITIES
    assert pool.provenance["model_fingerprint"] == load_model().fingerprint
    assert pool.table["word"].is_unique
    wanted = {gram for word in pool.table["word"].tolist() for gram in ngrams(word)}
    assert set(pool.stored_ngrams.dropna().index) == wanted


def test_its_ratings_are_the_exact_models(pool, encoders):
    some = pool.table.sample(12, random_state=0)
    grams = pool.ngram_ratings(some["word"][:1])
    exact = load_model().rate([*some["word"], *grams.index])
    np.testing.assert_allclose(np.vstack([some[list(MODALITIES)], grams]), exact, atol=1e-4)


def test_a_shipped_model_rates_a_pools_words_and_no_real_ones(encoders):
    class Counting(Workshop):
        def rate(self, stage, words):
            rated.extend(words)
            return super().rate(stage, words)

    rated, words, model = [], ["nusprils", "footskag"], load_model()
    found = find_candidates(table=pd.DataFrame({"word": words}), filtered=False)
    own = build_pool(found, model, workshop=Counting(model, silent))
    assert rated == words
    assert own.recalls["head"][0] == "nostrils"
    assert own.giveaways["foot_leg"].tolist() == [False, True]


def test_no_word_is_offensive_or_near_an_installed_word(pool):
    words = pool.table["word"].tolist()
    assert rejections(words, ["the"], ENGLISH).empty
    assert within_one_edit(words, installed_real_words(ENGLISH)) == {}


def test_it_was_made_with_the_papers_lists_too(pool, real_data):
    lexicon = read_lexicon(real_data / WUGGY.filename).words
    moby = plain_words(read_words(real_data / MOBY.filename))
    assert within_one_edit(pool.table["word"].tolist(), lexicon + moby) == {}
    some = pool.table.sample(20, random_state=0)
    assert old20(some["word"].tolist(), lexicon) == pytest.approx(some["old20"])
    assert bigram_frequency(some["word"].tolist(), lexicon) == pytest.approx(some["bigram"])
    assert Trigrams(lexicon).wordlikeness(some["word"].tolist()).tolist() == [*some["wordlikeness"]]
    real, own = ({t for w in ws for t in runs(f" {w} ", 3, 3)} for ws in (lexicon, pool.table.word))
    assert own <= real


def test_a_full_size_study_is_wordlike_varied_and_still_rates_high(pool):
    settings = Settings(questions=16, seed=7)
    design = design_stimuli(pool, settings)
    assert_matched(design, pool, settings)
    assert design.word.str.len().between(5, 10).all() and design.wordlikeness.min() >= 0.1
    assert max(Counter(run for word in design.word for run in {*runs(word, 5, 5)}).values()) <= 2
    assert design.query("role == 'target'").rating.mean() >= 0.45


@pytest.mark.parametrize(
    ("inside", "modality"),
    [("foot", "foot_leg"), ("hand", "hand_arm"), ("tast", "gustatory"), ("smel", "olfactory")],
)
def test_plain_giveaways_are_marked(pool, inside, modality):
    assert set(pool.giveaways[modality][pool.table["word"].str.contains(inside)]) == {True}

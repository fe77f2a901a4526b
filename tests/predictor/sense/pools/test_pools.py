import gzip
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from predictor.sense.errors import SenseError
from predictor.sense.files.home import home
from predictor.sense.models.model import Model
from predictor.sense.nonces.candidates import find_candidates
from predictor.sense.nonces.source_files import read_candidates
from predictor.sense.pools.building import build_pool
from predictor.sense.pools.pool import load_pool
from predictor.sense.pools.reusing import candidates_of, portable
from predictor.sense.pools.store import POOLS, recorded
from tests.predictor.toy import DIMENSIONS, toy_words, write_list


def candidates(words, lists):
    return find_candidates(lists, table=pd.DataFrame({"word": words}))


def best(pool, name):
    """The mean of the top 12 under the paper's rule, and without giveaways."""
    ratings = pool.table[name]
    return [ratings.nlargest(12).mean(), ratings[~pool.giveaways[name]].nlargest(12).mean()]


@pytest.fixture
def pool(model, lists):
    return build_pool(candidates(["glovelva", "zodrum", "kwean", "zorshit"], lists), model)


def test_screening_finds_the_best_words_and_stores_only_exact_ratings(model, lists, monkeypatch):
    found = candidates(toy_words(4000), lists)
    everything = build_pool(found, model, budget=None)
    pool = build_pool(found, model, budget=900)
    assert len(pool.table) <= 900
    assert len(pool.sample) == 150
    assert pool.provenance["screened"] and not everything.provenance["screened"]
    shared = everything.table["word"].isin(pool.table["word"])
    pd.testing.assert_frame_equal(pool.table, everything.table[shared].reset_index(drop=True))
    assert (pool.giveaways.to_numpy() == everything.giveaways[shared].to_numpy()).all()
    for name in DIMENSIONS:
        assert best(pool, name) == pytest.approx(best(everything, name), abs=0.01)

    monkeypatch.setattr(Model, "screen", lambda self, words: None)
    assert len(build_pool(found, model, budget=900).table) == len(found.table)


def test_look_alikes_are_giveaways_unless_a_form_is_under_test(model, lists):
    found = candidates(["grimzle"], lists)  # two edits from "drizzle"
    assert build_pool(found, model).giveaways["loud"].tolist() == [True]
    assert build_pool(found, model, look_alikes=False).giveaways["loud"].tolist() == [False]


def test_a_stored_pool_comes_back_the_same(pool):
    saved = pool.save("mine")
    loaded = load_pool("mine")
    pd.testing.assert_frame_equal(loaded.table, pool.table)
    pd.testing.assert_frame_equal(loaded.giveaways, pool.giveaways)
    pd.testing.assert_frame_equal(loaded.on("loud"), pool.on("loud"))
    assert loaded.on("loud").recalls.tolist()[1] == "drum"
    assert (loaded.name, loaded.provenance) == ("mine", saved.provenance)
    assert loaded.provenance["funnel"] == {
        "candidates": 4,
        "removed": {"one edit": 0, "shared stem": 0, "homophone": 1, "offensive": 1},
    }
    assert list(POOLS.folders()) == ["shipped", "shipped-paper", "mine"]
    assert POOLS.free_name("Mine") == "mine-2"


def test_a_pool_remembers_why(pool):
    pool.save("mine")
    assert {word: recorded("mine", word) for word in ("kwean", "zorshit", "zodrum", "drum")} == {
        "kwean": "“kwean” was rejected: it sounds like the real word “queen”.",
        "zorshit": "“zorshit” was rejected: it holds or sounds like the offensive “shit”.",
        "zodrum": "“zodrum” is in the pool, but it is a giveaway for loud (“drum”).",
        "drum": None,
    }


@pytest.mark.parametrize("name", ["mine", "shipped", "../up", "Capital", ""])
def test_a_pool_is_never_replaced_or_put_elsewhere(pool, name):
    pool.save("mine")
    with pytest.raises(SenseError, match=r"already a pool|A pool's name"):
        pool.save(name)


def test_a_missing_damaged_or_newer_pool_is_explained(pool):
    with pytest.raises(
        SenseError, match=r"no pool named 'mine'\. Choose from: shipped, shipped-paper\."
    ):
        load_pool("mine")
    pool.save("mine")
    (POOLS.folder("mine") / "words.npz").write_bytes(b"PK")
    with pytest.raises(SenseError, match="damaged"):
        load_pool("mine")
    (POOLS.folder("mine") / "pool.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(SenseError, match="needs a newer release"):
        load_pool("mine")


def test_ngrams_are_rated_by_the_pools_own_model_or_stored(pool, model):
    portable(pool).save("portable")
    ratings = pool.ngram_ratings(["zodrum"])
    assert len(ratings) == 12
    np.testing.assert_array_equal(ratings, model.rate(list(ratings.index)))
    changed = {"model_fingerprint": "other"}
    with pytest.raises(SenseError, match="has changed since"):
        replace(pool, provenance=pool.provenance | changed).ngram_ratings(["zodrum"])
    stored = replace(load_pool("portable"), provenance={})
    pd.testing.assert_frame_equal(stored.ngram_ratings(["zodrum"]), ratings)


def test_another_model_can_rate_a_pools_words(pool, model):
    other = replace(model, heads=model.heads[1:])
    again = build_pool(candidates_of(pool.save("mine")), other)
    assert again.words.equals(pool.words)
    np.testing.assert_array_equal(again.table[list(DIMENSIONS)], other.rate(["glovelva", "zodrum"]))
    assert again.provenance["words_from"] == "mine"


def test_a_screened_pool_is_no_random_sample_for_another_model(model, lists):
    pool = build_pool(candidates(toy_words(900), lists), model, budget=300).save("mine")
    again = build_pool(candidates_of(pool), replace(model, heads=model.heads[1:]), budget=120)
    assert again.words.equals(pool.words)
    assert again.sample.word.tolist() == pool.sample.word.tolist()
    record = again.provenance
    assert (record["screened"], record["screened_for"], record["sampled"]) == (True, "toy", 50)


def test_a_pool_with_nothing_in_it_says_why(model, lists, monkeypatch):
    with pytest.raises(SenseError, match="one edit removed 1, offensive removed 1"):
        build_pool(candidates(["tables", "zorshit"], lists), model)
    found = candidates(["glovelva"], lists)
    rate = Model.rate
    monkeypatch.setattr(
        Model, "rate", lambda *args: rate(*args) * (np.nan if "glovelva" in args[1] else 1)
    )
    with pytest.raises(SenseError, match="knows none of these words"):
        build_pool(found, model)


@pytest.mark.parametrize(
    ("lines", "seeds"),
    [
        (["Zodrum", "", " nan "], ["zodrum", "nan"]),
        (["My words", "Seed word;Word", "table;ZODRUM", ";nan"], ["table", "nan"]),
    ],
)
def test_candidates_are_read_with_or_without_seeds(tmp_path, lines, seeds):
    table, _ = read_candidates(write_list(tmp_path / "words.csv", lines))
    assert table.to_dict("list") == {"word": ["zodrum", "nan"], "seed_word": seeds}


def test_a_candidate_that_is_not_letters_is_named(tmp_path):
    with pytest.raises(SenseError, match=r"words\.txt: 'sh1t' cannot be a nonce word"):
        read_candidates(write_list(tmp_path / "words.txt", ["zodrum", "sh1t"]))


@pytest.mark.parametrize("record", ["", "[]", "{}", '{"format": 1}'])
def test_a_damaged_pool(record):
    (folder := home() / "pools/copy").mkdir(parents=True)
    (folder / "pool.json").write_text(record)
    (folder / "verdicts.tsv.gz").write_bytes(gzip.compress(b"wug")[:-4])
    with pytest.raises(SenseError, match="is damaged"):
        load_pool("copy")
    with pytest.raises(SenseError, match="is damaged"):
        recorded("copy", "wug")

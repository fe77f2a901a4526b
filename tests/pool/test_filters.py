import math

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from predictor.sense.nonces.filters import rejections, within_one_edit
from predictor.sense.pools.giveaways import Familiar
from predictor.sense.words import sounds
from predictor.sense.words.ngrams import ngrams
from predictor.sense.words.offensive import offensive
from predictor.sense.words.wordlikeness import bigram_frequency, old20
from tests.pool.toy import toy_words

word_lists = st.lists(st.text("abé", min_size=1, max_size=6), min_size=1, max_size=30, unique=True)


@given(word_lists, word_lists)
def test_one_edit_agrees_with_levenshtein(words, real_words):
    expected = {}
    for word in words:
        nearest = min(real_words, key=lambda real: Levenshtein.distance(word, real))
        if Levenshtein.distance(word, nearest) <= 1:
            expected[word] = nearest
    assert within_one_edit(words, real_words) == expected


def test_each_filter_names_its_evidence():
    words = ["table", "tabel", "tible", "jumpful", "kwean", "blorfuck", "drovelt"]
    rejected = rejections(words, ["table", "jumping", "queen"])
    assert list(rejected.itertuples(name=None)) == [
        ("table", "one edit", "table"),
        ("tible", "one edit", "table"),
        ("jumpful", "shared stem", "jumping"),
        ("tabel", "homophone", "table"),
        ("kwean", "homophone", "queen"),
        ("blorfuck", "offensive", "fuck"),
    ]


def test_the_sounds_of_a_list_are_kept_for_next_time(monkeypatch):
    monkeypatch.setattr(sounds, "_BLOCK", 2)
    expected = ["k w iː n", "s n æ p", "f oʊ n"]
    assert sounds.transcribe_list(["queen", "snap", "phone"]) == expected
    monkeypatch.setattr(sounds, "transcribe", lambda words: ["new"] * len(words))
    assert sounds.transcribe_list(["queen", "snap", "other"]) == [*expected[:2], "new"]


def test_offensive_words_are_found_however_they_are_spelled():
    embedded = ["unshitely", "grapedost", "brassole", "dorniggle", "wankorous", "bumtrel"]
    respelled = ["phuckle", "blokunty", "dorbytch", "sluuuter", "kokker", "phaggle"]
    heard = ["dorphuhk", "gorbich", "kwiers"]
    disguised = ["SH1TLY", "fück", "f-u-c-k", "c u n t", "a$$hat"]
    words = embedded + respelled + heard + disguised
    assert list(offensive(words)) == words


def test_harmless_words_pass():
    assert offensive(["crilollering", "rehotes", "sweadles", "albumer", "conster", "basket"]) == {}


def test_a_clue_is_a_familiar_word_whole_clipped_or_misspelled():
    words = ["foot", "taste", "smell", "whisper", "at", "cushion", "sneeze", "coffee", "stampede"]
    words += ["radio", "squeak"]
    expected = {
        "skagfooted": {"foot"},
        "untastly": {"taste"},
        "dosmelkit": {"smell"},
        "bewhispom": {"whisper"},
        "cushaldy": {"cushion"},
        "dracush": set(),
        "overneeze": {"sneeze"},
        "loffei": {"coffee"},
        "loffil": set(),
        "dompede": {"stampede"},
        "bigladio": {"radio"},
        "bladiomp": set(),
        "skweekmast": {"squeak"},
        "blatop": set(),
    }
    nonces = list(expected)
    clues = Familiar(words, ["any"]).clues(nonces)
    assert {n: {words[real] for at, real in clues.T if nonces[at] == n} for n in nonces} == expected


def test_a_giveaway_recalls_a_word_that_is_high_for_its_modality():
    ratings = dict.fromkeys(toy_words(20), (0.1, 0.6))
    ratings |= {"foot": (0.4, 0.64), "lamp": (0.12, 0.66), "fool": (0.1, 0.2), "out": (0.1, 0.2)}
    familiar = Familiar(list(ratings), ["foot_leg", "visual"])
    nonces = ["skagfoot", "lampick", "foolank", "foolout"]
    clues = familiar.clues(nonces)
    familiar.learn(clues, lambda words: [ratings[word] for word in words])
    marks = familiar.marks(clues, nonces)
    assert marks.tolist() == [[True, False], [False, True], [False, False], [True, True]]
    evidence = ["foot/leg (“foot”)", "visual (“lamp”)", "", "every modality (“fool + out”)"]
    assert familiar.evidence(clues, nonces) == evidence


def test_peoples_ratings_catch_a_giveaway_that_the_model_misses():
    words, nonces = [*toy_words(20), "sat"], ["pedsates", "zzzz"]
    norms = pd.DataFrame({"foot_leg": [0.1] * 20 + [0.7]}, words)
    for given_norms, expected in [(None, False), (norms, True)]:
        familiar = Familiar(words, ["foot_leg", "visual"], given_norms)
        clues = familiar.embedded(nonces)
        familiar.learn(clues, lambda some: [(0.1, 0.1)] * len(some))
        assert familiar.marks(clues, nonces).tolist() == [[expected, False], [False, False]]


@given(word_lists, word_lists)
def test_old20_is_the_mean_distance_to_the_nearest_twenty(words, lexicon):
    nearest = [sorted(Levenshtein.distance(w, real) for real in lexicon)[:20] for w in words]
    assert old20(words, lexicon) == pytest.approx([sum(some) / len(some) for some in nearest])


def test_bigram_frequency_counts_edges_and_unseen_pairs():
    once, twice = (math.log10(1 + n * 1e6 / 6) for n in (1, 2))
    expected = [(twice + 2 * once) / 3, twice / 3]
    assert bigram_frequency(["ab", "az"], ["ab", "ac"]) == pytest.approx(expected)


def test_ngrams_are_distinct_and_two_to_four_letters():
    assert ngrams("anana") == ["an", "na", "ana", "nan", "anan", "nana"]

import math

import pytest
from hypothesis import given
from rapidfuzz.distance import Levenshtein

from predictor.sense.words import sounds
from predictor.sense.words.languages import ENGLISH
from predictor.sense.words.ngrams import ngrams
from predictor.sense.words.offensive import offensive
from predictor.sense.words.wordlikeness import bigram_frequency, old20
from tests.predictor.toy import word_lists


def test_the_sounds_of_a_list_are_kept_for_next_time(monkeypatch):
    monkeypatch.setattr(sounds, "_BLOCK", 2)
    expected = ["k w iː n", "s n æ p", "f oʊ n"]
    assert sounds.transcribe_list(["queen", "snap", "phone"], ENGLISH) == expected
    monkeypatch.setattr(sounds, "transcribe", lambda words, language: ["new"] * len(words))
    assert sounds.transcribe_list(["queen", "snap", "other"], ENGLISH) == [*expected[:2], "new"]


def test_offensive_words_are_found_however_they_are_spelled():
    embedded = ["unshitely", "grapedost", "brassole", "dorniggle", "wankorous", "bumtrel"]
    respelled = ["phuckle", "blokunty", "dorbytch", "sluuuter", "kokker", "phaggle"]
    heard = ["dorphuhk", "gorbich", "kwiers"]
    disguised = ["SH1TLY", "fück", "f-u-c-k", "c u n t", "a$$hat"]
    words = embedded + respelled + heard + disguised
    assert list(offensive(words, ENGLISH)) == words


def test_harmless_words_pass():
    words = ["crilollering", "rehotes", "sweadles", "albumer", "conster", "basket"]
    assert offensive(words, ENGLISH) == {}


@given(word_lists, word_lists)
def test_old20_is_the_mean_distance_to_the_nearest_twenty(words, lexicon):
    lexicon = sorted({*lexicon, *words[:1], "other"})
    nearest = [sorted(Levenshtein.distance(w, r) for r in lexicon if r != w)[:20] for w in words]
    assert old20(words, lexicon) == pytest.approx([sum(some) / len(some) for some in nearest])


def test_bigram_frequency_counts_edges_and_unseen_pairs():
    once, twice = (math.log10(1 + n * 1e6 / 6) for n in (1, 2))
    expected = [(twice + 2 * once) / 3, twice / 3]
    assert bigram_frequency(["ab", "az"], ["ab", "ac"]) == pytest.approx(expected)


def test_ngrams_are_distinct_and_two_to_four_letters():
    assert ngrams("anana") == ["an", "na", "ana", "nan", "anan", "nana"]

from dataclasses import replace

import pandas as pd
import pytest

from predictor.sense.errors import SenseError
from predictor.sense.nonces.candidates import Sources, find_candidates, judge
from predictor.sense.nonces.verdicts import WORDLIKE, sentence
from predictor.sense.nonces.wordlike import Wordlike
from predictor.sense.words.languages import ENGLISH
from predictor.sense.words.lexicon import Lexicon, installed_lexicon
from predictor.sense.words.sounds import transcribe
from predictor.sense.words.wordlikeness import Trigrams
from tests.predictor.toy import toy_words, write_list


def test_odd_english_spellings_go_and_plain_ones_stay():
    odd, plain = ["sniiess", "noictfy", "alsiyty", "rakcle", "beqeracly"], ["flompled", "crilders"]
    assert set(Wordlike(installed_lexicon(), 5, 10).spelling(odd + plain)) == set(odd)


def test_wordlikeness_is_a_place_among_unseen_real_words_of_any_language():
    words = [word.replace("a", "å").replace("z", "ж") for word in toy_words(3000)]
    trigrams = Trigrams(words[:2000])
    shares = pd.Series(trigrams.wordlikeness(words[2000:]))
    assert shares.quantile([0.1, 0.5, 0.9]).tolist() == pytest.approx([0.1, 0.5, 0.9], abs=0.07)
    assert trigrams.wordlikeness(["table"]).tolist() == [0]
    assert trigrams.rare([words[0], "våvq", "qvå"], 1) == {"våvq": "åvq", "qvå": "-qv"}


def test_a_word_needs_the_consonant_clusters_of_real_words_in_their_places():
    wordlike = Wordlike(Lexicon(["stamp", "plant", "window"], {}), 5, 10)
    words = ["stant", "plindamp", "plast", "stampo"]
    assert wordlike.sound(words, transcribe(words, ENGLISH)) == {"plast": "-st", "stampo": "-mp-"}


def test_generated_words_are_wordlike_but_not_the_papers_or_someones_own(lists, tmp_path):
    lists = replace(lists, lexicon=write_list(tmp_path / "toy.txt", toy_words(200)), per_seed=3)
    found = find_candidates(lists)
    assert found.table.word.str.len().max() == 10
    assert found.provenance["funnel"]["removed"]["length"] > 0
    assert find_candidates(replace(lists, max_letters=12)).table.word.str.len().max() == 12

    paper = find_candidates(replace(lists, preset="paper"))
    assert paper.table.word.str.len().max() > 12 and "wordlike" not in paper.provenance
    assert set(WORDLIKE).isdisjoint(paper.provenance["funnel"]["removed"])
    own = replace(lists, candidates=write_list(tmp_path / "own.txt", ["wug", "blicket"]))
    assert find_candidates(own).table.word.tolist() == ["wug", "blicket"]
    left_out = (
        "is novel and inoffensive, so it would be kept among your own candidates. "
        "It is left out of generated ones, because"
    )
    verdicts = judge(["wug", "vavqa"], lists)
    assert [sentence(*each) for each in verdicts] == [
        f"“wug” {left_out} it has 3 letters, and a word needs 5 to 10.",
        f"“vavqa” {left_out} few real words or none have “vav”.",
    ]
    assert "inoffensive" not in sentence(*verdicts[0], unchecked=["offensive"])


def test_impossible_lengths_are_refused(lists):
    with pytest.raises(SenseError, match="cannot have from 8 to 6 letters"):
        find_candidates(
            Sources(lists.lexicon, real_words=lists.real_words, min_letters=8, max_letters=6)
        )

"""A made-up language, with Spanish sounds and stems, gives other results than English."""

import re
from dataclasses import replace

import pandas as pd
import pytest

from predictor.sense.nonces.candidates import Sources, find_candidates
from predictor.sense.words import sounds
from predictor.sense.words.languages import ENGLISH, LANGUAGES, language_of
from predictor.sense.words.offensive import offensive
from tests.predictor.toy import write_list


@pytest.fixture
def other(tmp_path, monkeypatch):
    """Its only vowel is w, and every syllable has three letters."""

    language = replace(
        ENGLISH,
        offensive_terms=[write_list(tmp_path / "terms.txt", ["zorblat"])],
        code="xx",
        voice="es",
        stemmer="spanish",
        nucleus=re.compile("w"),
        syllabifier=lambda words: lambda word: tuple(re.findall(".{1,3}", word)),
        respellings=[("q", "t")],
    )
    monkeypatch.setitem(LANGUAGES, language.code, language)
    return language


def sources(folder, words, language):
    path = write_list(folder / "words.txt", words)
    return Sources(lexicon=path, real_words=[path], language=language.code)


def test_generation_uses_its_syllables_and_vowels(other, tmp_path):
    words = ["bwtkwn", "dwtkwn", "bwtkwm", "bwtlwn"]
    found = find_candidates(sources(tmp_path, words, other), filtered=False)
    assert set(found.table.query("seed_word == 'bwtkwn'")["word"]) == {"dwtkwm", "dwtlwn", "bwtlwm"}
    assert language_of(found.provenance) is other
    assert find_candidates(sources(tmp_path, words, ENGLISH), filtered=False).table.empty


def test_the_filters_use_its_stems_sounds_and_terms(other, tmp_path):
    nonces = pd.DataFrame({"word": ["cantando", "bakka", "mizorblat", "jumpful", "blorfuck"]})

    def rejected(language):
        lists = sources(tmp_path, ["cantar", "vacca", "jumping"], language)
        return list(find_candidates(lists, table=nonces).rejected.itertuples(name=None))

    assert rejected(other) == [
        ("cantando", "shared stem", "cantar"),
        ("bakka", "homophone", "vacca"),
        ("mizorblat", "offensive", "zorblat"),
    ]
    assert rejected(ENGLISH) == [
        ("jumpful", "shared stem", "jumping"),
        ("blorfuck", "offensive", "fuck"),
    ]


def test_offensive_terms_are_respelled_by_its_rules(other):
    assert offensive(["zorblaq", "phuckle"], other) == {"zorblaq": "zorblat"}


def test_languages_share_neither_a_voice_nor_kept_sounds(other, monkeypatch):
    monkeypatch.setattr(sounds, "_BLOCK", 1)
    heard = [sounds.transcribe_list(["jam"], language) for language in (ENGLISH, other)]
    assert heard == [["dʒ æ m"], ["x a m"]]
    assert sounds.transcribe(["jam"], ENGLISH) == heard[0]

"""A language that is not among the six gets no rule of theirs."""

from itertools import product

import pytest

from predictor.sense.errors import SenseError
from predictor.sense.nonces.filters import rejections
from predictor.sense.nonces.generator import generate
from predictor.sense.words.languages import ENGLISH, LANGUAGES, language_named
from predictor.sense.words.lexicon import Lexicon, familiar_words, installed_lexicon
from predictor.sense.words.plain import plain_words
from predictor.sense.words.recognising import check_language, check_lexicon
from tests.predictor.toy import toy_words

RUSSIAN = [
    "кошка",
    "собака",
    "молоко",
    "дорога",
    "корова",
    "ворона",
    "рука",
    "нога",
    "вода",
    "гора",
    "борода",
    "сорока",
]
ITALIAN = [
    "cane",
    "gatto",
    "strada",
    "finestra",
    "mangiare",
    "rumore",
    "tavolo",
    "bambino",
    "dolce",
    "freddo",
]


@pytest.mark.parametrize("text", ["Itallian", "xx", "x-mine", "-", "de; en", "../it", "語"])
def test_what_names_no_language_is_refused(text):
    with pytest.raises(SenseError, match="names no language"):
        language_named(text)


@pytest.mark.parametrize("text", ["ru", "Zulu", "pt-br", "sr-Latn", "no", "tl", "mis"])
def test_a_stored_code_gives_the_same_language(text):
    language = language_named(text)
    assert language_named(language.code) is language


def test_it_names_the_checks_that_it_lacks():
    assert not any(language.unchecked for language in LANGUAGES.values())
    assert language_named("ru").unchecked_note == (
        "Not checked for Russian: offensive words; prefixes and suffixes."
    )
    assert {"homophone", "shared stem", "real words"} <= set(language_named("zu").unchecked)
    assert language_named("ru-Latn").unchecked == language_named("zu").unchecked
    assert "real words" in language_named("sr").unchecked
    assert "real words" not in language_named("sr-Latn").unchecked
    with pytest.raises(SenseError, match="No lexicon is installed for Russian"):
        installed_lexicon(language_named("ru"))


def test_no_english_rule_stands_in():
    words, real = ["jumpful", "kween", "blorfuck", "tablo"], ["jumping", "queen", "table"]
    assert list(rejections(words, real, ENGLISH).index.sort_values()) == sorted(words)
    assert list(rejections(words, real, language_named("zu")).index) == ["tablo"]


def test_it_gets_the_checks_that_the_libraries_have():
    rejected = rejections(["kotkami", "rzułw"], ["kotka", "żółw"], language_named("pl"))
    assert rejected["filter"].tolist() == ["shared stem", "homophone"]


@pytest.mark.parametrize(
    ("code", "split"),
    [("ru", "ко-ро-ва"), ("ru", "май-ка"), ("el", "θά-λασ-σα"), ("pl", "ry-ba"), ("tr", "a-yı")],
)
def test_the_vowels_of_three_alphabets_make_syllables(code, split):
    lexicon = Lexicon([], {}, language_named(code))
    assert "-".join(lexicon.syllables(split.replace("-", ""))) == split


def test_words_are_generated_in_cyrillic():
    made = generate(Lexicon(RUSSIAN, {}, language_named("ru"))).table["word"]
    assert len(made) > 5
    assert set("".join(made)) <= set("".join(RUSSIAN))


def test_letters_that_change_with_their_case_or_place():
    assert plain_words(["İstanbul", "Ĳs"]) == ["istanbul", "ijs"]
    assert "κόσμος" in familiar_words(language_named("el"))


@pytest.mark.parametrize(
    ("words", "script"),
    [("कमल पानी", "Devanagari"), ("水 電話", "Han"), ("كتاب", "Arabic"), ("사람", "Hangul")],
)
def test_a_script_that_cannot_be_handled_is_refused_by_name(words, script):
    with pytest.raises(SenseError, match=f"in the {script} script. Words can be made only"):
        check_language(words.split(), language_named("mis"), stated=True)


@pytest.mark.parametrize(
    ("words", "code", "stated", "question"),
    [
        (RUSSIAN, "en", False, "Cyrillic script, and English is not. Which language"),
        (RUSSIAN, "pl", True, "Cyrillic script, and Polish is not"),
        (["voda"], "sr", True, "give sr-Latn"),
        (ITALIAN, "en", False, "looks Italian, not English. Which language"),
        ([f"{word}ŵ" for word in ITALIAN], "en", False, "letters that English lacks"),
        (toy_words(4000), "en", False, "hardly any English words"),
    ],
)
def test_words_of_another_language_raise_a_question(words, code, stated, question):
    with pytest.raises(SenseError, match=question):
        check_lexicon(words, language_named(code), stated, "words.txt")


def test_english_made_up_and_stated_words_raise_none():
    rare = installed_lexicon().words[::15]
    check_lexicon(rare, ENGLISH, False, "words.txt")
    check_lexicon(ITALIAN, ENGLISH, True, "words.txt")
    check_language(toy_words(4000), ENGLISH, stated=False)
    check_language(RUSSIAN, language_named("zu"), stated=True)


def test_short_made_up_words_are_not_taken_for_a_language():
    words = ["".join(letters) for letters in product("bdkst", "aeiou", "lmnp", "aiu")]
    check_language(words, ENGLISH, stated=False)
    with pytest.raises(SenseError, match="looks German"):
        check_language(
            ["hund", "maus", "baum", "brot", "kopf", "bein", "luft", "feld", "berg"], ENGLISH, False
        )

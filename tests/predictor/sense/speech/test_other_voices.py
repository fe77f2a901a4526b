"""Pronunciations in other languages. Piper's phonemizer needs no voice to be downloaded."""

from unicodedata import normalize

import pytest

from predictor.sense import SenseError, speak_words
from predictor.sense.speech import voices
from predictor.sense.speech.pronouncing import pronounce, spelled_out
from predictor.sense.words.languages import LANGUAGES

PIPER = pytest.importorskip("piper.phonemize_espeak").EspeakPhonemizer()


def guesser(code):
    return lambda text: normalize("NFC", "".join(PIPER.phonemize(code, text.lower())[0]))


@pytest.mark.parametrize(
    ("code", "word", "typed"),
    [
        ("de", "Kater", "/ˈkaːtɐ/"),
        ("de", "Mütze", "/mʏtsə/"),
        ("es", "maluma", "/maluma/"),
        ("es", "maluma", "ma-lu-ma"),
        ("fr", "marabout", "/marabu/"),
        ("fr", "malouma", "ma-lou-ma"),
        ("it", "maluma", "/maluma/"),
        ("nl", "rijk", "/ʁɛik/"),
    ],
)
def test_a_correction_gets_the_languages_stress_and_symbols(code, word, typed):
    guess, language = guesser(code), LANGUAGES[code]
    assert pronounce(typed, language, guess) == guess(word)
    assert not spelled_out(word, guess(word), language)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_is_spoken_by_its_own_voice(code, monkeypatch):
    def fetch(name, suffix):
        raise SenseError(name)

    monkeypatch.setattr(voices, "_fetch", fetch)
    voices.load_voice.cache_clear()
    with pytest.raises(SenseError, match=f"^{code}_"):
        speak_words(["maluma"], language=code)


def test_a_language_without_a_voice_gets_no_english_one():
    with pytest.raises(SenseError, match="No voice comes with"):
        speak_words(["малума"], language="ru")

"""With the real voice."""

from io import BytesIO

import numpy as np
import pyloudnorm
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense import SenseError, speak_words
from predictor.sense.speech import voices
from predictor.sense.speech.pronouncing import spelled_out
from predictor.sense.words.languages import ENGLISH


@pytest.fixture(scope="module")
def voice(encoders):
    return voices.load_voice(ENGLISH.speakers[0], ENGLISH)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        *[("", "bˈaʊbə"), ("booba", "bˈuːbə"), ("BOOBA", "bˈuːbə"), ("BOO-buh", "bˈuːbə")],
        *[("boo-buh", "bˈuːbə"), ("boo-BAH", "buːbˈɑː"), ("tah-KEH-tay", "tɑːkˈɛteɪ")],
        *[
            ("/ˈbuːbə/", "bˈuːbə"),
            ("/'bu:.bə/", "bˈuːbə"),
            ("[bubə]", "bˈuːbə"),
            ("bubə", "bˈuːbə"),
        ],
        *[("/buˈba/", "buːbˈa"), ("/groʊʧ/", "ɡɹˈəʊtʃ"), ("/d͡ʒæm pɒt/", "dʒˈam pˈɒt")],
    ],
)
def test_a_correction_is_a_respelling_or_ipa(voice, typed, said):
    assert voice.phonemes("Bouba", typed) == said


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("/bu☃a/", "no sound for ☃"),
        ("//", "Nothing can"),
        ("?-!", "Nothing can"),
        ("a" * 201, "long"),
    ],
)
def test_a_correction_that_cannot_be_said_is_refused(voice, typed, fault):
    with pytest.raises(SenseError, match=fault):
        voice.phonemes("bouba", typed)


@given(st.text("abgkBOU-/ '.:ˈːəʃ[]$1\0語", min_size=1, max_size=12))
def test_whatever_is_typed_is_said_or_refused(voice, typed):
    try:
        phonemes = voice.phonemes("bouba", typed)
    except SenseError:
        return
    assert 0.2 < voice.say(phonemes).facts["seconds"] < 10


@pytest.mark.parametrize("word", ["brng", "st", "ii", "p1", "語"])
def test_a_word_that_is_read_as_letters_is_noticed(voice, word):
    assert spelled_out(word, voice.guess(word), ENGLISH)


@pytest.mark.parametrize("word", ["bouba", "prism", "ice cream", "fire", "Café", "yo-yo"])
def test_an_ordinary_word_is_not(voice, word):
    assert not spelled_out(word, voice.guess(word), ENGLISH)


@pytest.mark.parametrize("name", ENGLISH.speakers)
def test_words_are_equally_loud_start_together_and_are_the_same_each_time(encoders, name):
    table = speak_words(["maluma", "tiss", "?", "oo"], {"oo": "/uː/"}, name)
    assert table["word"].tolist() == ["maluma", "tiss", "oo"]
    for wav in table["wav"]:
        samples, rate = soundfile.read(BytesIO(wav))
        meter = pyloudnorm.Meter(rate, block_size=0.1)
        assert meter.integrated_loudness(samples) == pytest.approx(-23, abs=1)
        assert np.flatnonzero(samples)[0] / rate == pytest.approx(0.1, abs=0.001)
        assert np.abs(samples).max() < 0.99
    assert speak_words(["tiss"], voice=name)["wav"][0] == table["wav"][1]


def test_a_voice_that_cannot_be_had_is_named(encoders, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(SenseError, match="Could not download the voice en_US-nobody-low"):
        voices.Voice("en_US-nobody-low", ENGLISH)
    with pytest.raises(SenseError, match="no name of a Piper voice"):
        voices.Voice("../john", ENGLISH)
    assert voices.Voice(ENGLISH.speakers[0], ENGLISH).guess("ba") == "bˈɑː"

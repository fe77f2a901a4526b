"""The committed translations are whole, and are those of today's source."""

import gettext
import re
import shutil
from collections import Counter

import pytest

from harness.catalogues import CATALOGUES, LANGUAGES, MARKS, update
from predictor.sense.texts import Text
from sense_study.survey.language import SHIPPED, speaking
from sense_study.survey.language.active import usual
from sense_study.survey.language.texts import PARTICULAR, SHARED, TEXTS
from tests.helpers import needs

FIX = "Run `make messages`, and translate what is new."


def compiled(folder, language):
    with (folder / language / "LC_MESSAGES" / "django.mo").open("rb") as file:
        return gettext.GNUTranslations(file)._catalog


def marks(text):
    """Placeholders of both kinds, the brackets of links, and tags."""
    return Counter(re.findall(r"\{\w+\}|%\(\w+\)[sd]|[][]|</?\w+", text))


@pytest.mark.parametrize("name", MARKS)
def test_a_catalogue_is_whole_compiled_and_up_to_date(name, tmp_path):
    needs(shutil.which("msgfmt"), "gettext is not installed")
    for language, counts in update(name, tmp_path).items():
        assert re.fullmatch(r"[1-9]\d* translated messages\.", counts), f"{language}. {FIX}"
        assert compiled(tmp_path, language) == compiled(CATALOGUES / name, language), FIX


@pytest.mark.parametrize("name", MARKS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_has_the_placeholders_of_its_english(name, language):
    for english, translated in compiled(CATALOGUES / name, language).items():
        if isinstance(english, tuple):  # A plural, filed under its singular, which may say "one".
            assert marks(english[0]) <= marks(translated), english
        elif english:
            assert set(marks(english)) == set(marks(translated)), english
        if language == "fr" and english:
            assert not re.search(r"[^\xa0\u202f][?!:;»]( |$)|«[^\xa0\u202f]", translated), english


def test_every_shipped_language_has_every_text_and_no_key_has_two():
    assert {"en", *LANGUAGES} == set(SHIPPED)
    listed = {text for texts in (SHARED | PARTICULAR).values() for text in texts}
    assert len(listed) == len(TEXTS)
    for language in LANGUAGES:
        with speaking(language):
            assert usual(Text("new.key", "Next")) == "Next"
            same = {key for key, text in TEXTS.items() if usual(text) == text.english}
        assert not same

"""The languages that are known."""

from predictor.sense.errors import SenseError
from predictor.sense.provenance import PoolRecord, StimuliRecord, language_code
from predictor.sense.words.codes import standard_code
from predictor.sense.words.languages.dutch import DUTCH
from predictor.sense.words.languages.english import ENGLISH
from predictor.sense.words.languages.french import FRENCH
from predictor.sense.words.languages.german import GERMAN
from predictor.sense.words.languages.italian import ITALIAN
from predictor.sense.words.languages.language import Language
from predictor.sense.words.languages.other import other_language
from predictor.sense.words.languages.spanish import SPANISH

LANGUAGES = {each.code: each for each in [ENGLISH, GERMAN, SPANISH, FRENCH, ITALIAN, DUTCH]}
_OWN_NAMES = {
    "deutsch": "de",
    "español": "es",
    "français": "fr",
    "italiano": "it",
    "nederlands": "nl",
}


def language_named(text: str) -> Language:
    """By its BCP 47 code or its English name. With neither, it is English.

    >>> [language_named(text).code for text in ["", "IT", "de_CH", "french", "Greek", "pt-br"]]
    ['en', 'it', 'de', 'fr', 'el', 'pt-BR']
    >>> language_named("Deutsch").name
    'German'
    """
    if known := LANGUAGES.get(_OWN_NAMES.get(text.strip().lower(), text) or ENGLISH.code):
        return known
    if not (tag := standard_code(text)):
        raise SenseError(
            f"“{text[:30]}” names no language. Give one of {', '.join(LANGUAGES)}, or another "
            "language's code, such as ru or pt-BR, or mis for one that has no code.",
            "language",
        )
    return LANGUAGES.get(tag.split("-")[0]) or other_language(tag)


def language_of(record: PoolRecord | StimuliRecord) -> Language:
    return language_named(language_code(record))

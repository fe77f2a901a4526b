"""The languages that are known."""

from predictor.sense.provenance import PoolRecord
from predictor.sense.words.languages.english import ENGLISH
from predictor.sense.words.languages.language import Language

LANGUAGES = {language.code: language for language in [ENGLISH]}


def language_of(pool: PoolRecord) -> Language:
    return LANGUAGES[pool.get("language", ENGLISH.code)]

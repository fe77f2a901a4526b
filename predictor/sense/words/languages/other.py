"""Any other language, with only what the installed libraries know of it."""

import re
from functools import cache

from predictor.sense.words.codes import language_names
from predictor.sense.words.languages.language import Language
from predictor.sense.words.languages.syllables import syllabifier
from predictor.sense.words.scripts import LETTERS, VOWEL_LETTERS

_SURE = VOWEL_LETTERS.replace("y", "").replace("ъ", "")
# Which runs of vowels are diphthongs is not known, so a run is one nucleus. Before a vowel,
# y is a consonant and ъ a sign.
_NUCLEUS = re.compile(f"[{_SURE}]+|[yъ](?![{_SURE}])[y]?")
_SAME = {"no": "nb", "tl": "fil", "hr": "sh", "bs": "sh", "sh": "hr"}
"""A code that a library may have for the same written language."""


def usual_script(code: str) -> str:
    """As ISO 15924 has it: Latn, Cyrl, Grek."""
    from langcodes import get

    return get(code).maximize().script or ""


@cache
def other_language(code: str) -> Language:
    from wordfreq import available_languages

    from predictor.sense.words.espeak import voices

    base = code.split("-")[0]
    codes = [code.lower(), base, _SAME.get(base, base)]
    # The libraries know a language in its usual script. Serbian has two, but Latin word lists.
    if usual_script(code) != usual_script(base):
        codes = ["sr", "sh"] if base == "sr" else []
    return Language(
        code=code,
        name=language_names()[base],
        voice=next(filter(voices().__contains__, codes), ""),
        stemmer=_stemmer(language_names()[base]) if codes else "",
        word_lists=next(filter(available_languages().__contains__, codes), ""),
        letters=LETTERS,
        vowels=VOWEL_LETTERS,
        nucleus=_NUCLEUS,
        syllabifier=syllabifier(_NUCLEUS),
    )


def _stemmer(language: str) -> str:
    from snowballstemmer import algorithms

    name = language.lower().removesuffix(" bokmål")
    return name if name in algorithms() else ""

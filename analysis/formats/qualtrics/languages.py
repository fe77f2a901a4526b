"""Qualtrics' codes for languages, and reading what a survey said in an unknown one."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from predictor.sense.errors import SenseError
from sense_study.survey.language import SHIPPED, check_code, speaking
from sense_study.survey.language.codes import primary

Said = TypeVar("Said")
_SAME = (
    "ar bg bn bs ca cs cy da de el en en-GB es es-ES et fa fi fr fr-CA he hi hr hu id it ja ko lt "
    "lv mk ms my nl no pl pt pt-BR ro ru sk sl sr sv sw ta th tr uk ur vi"
)
_CODES = {code: code.upper() for code in _SAME.split()} | {
    **{"zh-Hans": "ZH-S", "zh-Hant": "ZH-T", "ml": "MAL", "mr": "MAR", "sq": "SQI"},
    **{"si": "SIN", "tl": "TGL"},
}
_OURS = {theirs: ours for ours, theirs in _CODES.items()}
_ALIKE = {"zh": "zh-Hans", "zh-TW": "zh-Hant", "zh-HK": "zh-Hant", "nb": "no", "fil": "tl"}


def qualtrics_code(language: str) -> str:
    """Empty if we know of none.

    >>> [qualtrics_code(code) for code in ("de-AT", "es-ES", "zh-TW", "yo")]
    ['DE', 'ES-ES', 'ZH-T', '']
    """
    codes = (_ALIKE.get(code, code) for code in (language, primary(language)))
    return next((_CODES[code] for code in codes if code in _CODES), "")


def language_coded(code: str) -> str:
    """Empty for a code that an account made up.

    >>> [language_coded(code) for code in ("de", "ZH-S", "FR-CH", "LANG2", "NA", "")]
    ['de', 'zh-Hans', 'fr-CH', '', '', '']
    """
    try:
        known = primary(code.upper()) in _OURS
        return _OURS.get(code.upper()) or (check_code(code) if known else "")
    except SenseError:
        return ""


def in_any_language(said: Callable[[], Said]) -> Iterator[Said]:
    """As the active study has it, and then in each language that we ship."""
    yield said()
    for language in SHIPPED:
        with speaking(language):
            translated = said()
        yield translated

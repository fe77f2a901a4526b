"""Languages, by their BCP 47 codes."""

from functools import lru_cache

from django.conf.locale import LANG_INFO
from django.utils.translation import trans_real

from predictor.sense.errors import SenseError
from predictor.sense.words.codes import language_names, standard_code

_NAMES = {code: str(info["name"]) for code, info in LANG_INFO.items() if "name" in info}
SHIPPED = {code: _NAMES[code] for code in ("en", "de", "es", "fr", "it", "nl")}
_RIGHT_TO_LEFT = {"ar", "arz", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "syr", "ug", "ur", "yi"}
_RIGHT_TO_LEFT_SCRIPTS = {"Adlm", "Arab", "Hebr", "Nkoo", "Syrc", "Thaa"}


def check_code(typed: str) -> str:
    """
    >>> [check_code(typed) for typed in (" DE ", "pt_br", "zh-hant", "Polish", "Deutsch")]
    ['de', 'pt-BR', 'zh-Hant', 'pl', 'de']
    """
    named = {
        str(info[name]).lower(): code
        for code, info in LANG_INFO.items()
        for name in ("name", "name_local")
        if name in info
    }
    if not (code := standard_code(named.get(typed.strip().lower(), typed))):
        raise SenseError(f"“{typed[:40]}” is not a language code, such as de, pl or pt-BR.")
    return code


def primary(code: str) -> str:
    return code.partition("-")[0]


def is_shipped(code: str) -> bool:
    return primary(code) in SHIPPED


def name_of(code: str) -> str:
    """
    >>> [name_of(code) for code in ("pl", "de-AT", "yo")]
    ['Polish', 'German (de-AT)', 'Yoruba']
    """
    if name := _NAMES.get(code.lower()):
        return name
    base = primary(code)
    name = _NAMES.get(base) or language_names().get(base, base)
    return name if code == base else f"{name} ({code})"


def direction(code: str) -> str:
    """
    >>> [direction(code) for code in ("de", "he", "pa-Arab", "ks-Deva")]
    ['ltr', 'rtl', 'rtl', 'ltr']
    """
    language, *rest = code.split("-")
    scripts = {part for part in rest if len(part) == 4}
    backwards = scripts & _RIGHT_TO_LEFT_SCRIPTS if scripts else language in _RIGHT_TO_LEFT
    return "rtl" if backwards else "ltr"


@lru_cache(maxsize=64)
def plural_forms(code: str) -> tuple[tuple[int, ...], ...]:
    """The counts that share each form, by Django's rule. No page counts past 120.

    >>> [counts[:3] for counts in plural_forms("pl")]
    [(1,), (2, 3, 4), (5, 6, 7)]
    """
    rule = trans_real.translation(code).plural
    forms: dict[int, list[int]] = {}
    for count in range(1, 121):
        forms.setdefault(rule(count), []).append(count)
    return tuple(map(tuple, forms.values()))

"""Whether someone's words are in the language whose rules they are about to get."""

from collections.abc import Sequence
from math import ceil

from predictor.sense.errors import SenseError
from predictor.sense.words.languages import LANGUAGES, Language, language_named
from predictor.sense.words.languages.other import usual_script
from predictor.sense.words.scripts import SCRIPTS, check_script

_SAMPLE = 300
_COMMONEST = 30_000
_FEWEST = 5
"""Words that another language must have, and this one lack, before anyone is asked."""


def check_language(
    words: Sequence[str], language: Language, stated: bool, name: str = "The lexicon"
) -> None:
    """Refuse a script that does not fit and, if nobody `stated` it, a language that does not.

    Made-up words belong to no language, and pass.
    """
    script = check_script(words, name)
    has_rules = language.voice or language.stemmer or language.word_lists
    if words and has_rules and SCRIPTS[script] != usual_script(language.code):
        unusual = f"{language.code.split('-')[0]}-{SCRIPTS[script]}"
        advice = (
            "Which language is it? Give its code, such as ru or el."
            if language.code in LANGUAGES
            else f"If it is {language.name} all the same, give {unusual}."
        )
        raise SenseError(
            f"{name} is in the {script} script, and {language.name} is not. {advice}", "language"
        )
    if not stated and (other := likelier(words, language)):
        raise SenseError(
            f"{name} looks {other.name}, not {language.name}. Which language is it? "
            f"Give {other.code}, or {language.code} if it is {language.name} after all.",
            "language",
        )


def _sample(words: Sequence[str]) -> Sequence[str]:
    return words[:: ceil(len(words) / _SAMPLE) or 1]


def likelier(words: Sequence[str], language: Language, share: float = 0.1) -> Language | None:
    """The language whose commonest words hold this share of `words`, and far more than its do."""
    from wordfreq import available_languages, read_cBpack

    sample = set(_sample(words))

    def known(path: str) -> int:
        words = [word for band in read_cBpack(path) for word in band]
        return len(sample.intersection(words[:_COMMONEST]))

    lists = available_languages("small")
    own = known(lists[language.code]) if language.code in lists else 0
    if 2 * own >= len(sample):
        return None
    count, code = max((known(path), code) for code, path in lists.items())
    plain = count >= max(2 * own, own + _FEWEST, share * len(sample))
    return language_named(code) if plain else None

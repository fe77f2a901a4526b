"""Whether someone's words are in the language whose rules they are about to get."""

from collections.abc import Sequence
from itertools import chain, islice
from math import ceil

from predictor.sense.errors import SenseError
from predictor.sense.words.languages import ENGLISH, LANGUAGES, Language, language_named
from predictor.sense.words.languages.other import usual_script
from predictor.sense.words.scripts import SCRIPTS, check_script

_SAMPLE = 300
_COMMONEST = 30_000
_LARGE = 3000
_SHORT, _SHARE_OF_SHORT = 4, 0.6
"""Many made-up words as short as `bala` are real somewhere."""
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
        raise _which(
            f"{name} looks {other.name}, not {language.name}.", language, f"“{other.code}”"
        )
    spelled = [{letter for letter in word.lower() if letter.isalpha()} for word in _sample(words)]
    strange = sum(not letters <= language.letters for letters in spelled)
    if not stated and strange >= max(_FEWEST, len(spelled) / 5):
        raise _which(f"{name} is full of letters that {language.name} lacks.", language)


def check_lexicon(words: Sequence[str], language: Language, stated: bool, name: str) -> None:
    """A lexicon's words are real, so a large one that lacks the language's words is in another."""
    check_language(words, language, stated, name)
    sample = set(_sample(words))
    if not stated and len(words) >= _LARGE and 50 * _known(sample, language.code) < len(sample):
        raise _which(f"{name} has hardly any {language.name} words.", language)


def _which(evidence: str, language: Language, guess: str = "its code") -> SenseError:
    return SenseError(
        f"{evidence} Which language is it? "
        f"Give {guess}, or “{language.code}” if it is {language.name} after all.",
        "language",
    )


def _sample(words: Sequence[str]) -> Sequence[str]:
    return words[:: ceil(len(words) / _SAMPLE) or 1]


def likelier(words: Sequence[str], language: Language, share: float = 0.1) -> Language | None:
    """The language whose commonest words hold this share of `words`, and far more than its do."""
    from wordfreq import available_languages

    sample, codes = set(_sample(words)), available_languages("small")
    own = _known(sample, language.word_lists) if language.word_lists else 0
    if 2 * own >= len(sample):
        return None
    count, code = max((_known(sample, code), code) for code in codes)
    if 2 * sum(len(word) <= _SHORT for word in sample) > len(sample):
        share = max(share, _SHARE_OF_SHORT)
    plain = count >= max(2 * own, own + _FEWEST, share * len(sample))
    return language_named(code) if plain else None


def _known(sample: set[str], code: str) -> int:
    """Read without wordfreq's cache, which would keep every language's list in memory."""
    from wordfreq import available_languages, read_cBpack

    bands = read_cBpack(available_languages("small")[code])
    return len(sample.intersection(islice(chain.from_iterable(bands), _COMMONEST)))


def english_doubted(items: Sequence[str]) -> list[str]:
    """A note, for a study that is in English only because nobody gave its language."""
    if other := likelier([item.lower() for item in items], ENGLISH):
        return [f"The items look {other.name}, but no language was given, so English is assumed."]
    return []

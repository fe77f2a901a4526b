"""Offensive words among a researcher's own items, which may be real words."""

from collections.abc import Sequence

from predictor.sense.words.languages import Language
from predictor.sense.words.lexicon import familiar_words
from predictor.sense.words.offensive import offensive
from predictor.sense.words.plain import normalise

_SHORT = 3
"""Letters. So few are in many words by accident."""


def offensive_items(items: Sequence[str], language: Language) -> list[str]:
    """Nobody hears a term in a word that they know, unless it is plainly there.

    >>> from predictor.sense.words.languages import ENGLISH
    >>> offensive_items(["spiky", "Class", "asses", "Shitty", "zorass"], ENGLISH)
    ['asses', 'Shitty', 'zorass']
    """
    flagged = offensive(items, language)
    known = set(familiar_words(language)) if flagged else set()

    def is_innocent(word: str, term: str) -> bool:
        halves = [(word[:at], word[at:]) for at in range(_SHORT, len(word) - _SHORT + 1)]
        parts = [word, *(part for pair in halves if known.issuperset(pair) for part in pair)]
        spelled = len(term) > _SHORT and term in word
        meant = spelled or language.stems([term])[0] in language.stems(parts)
        return word in known and not meant

    return [item for item, term in flagged.items() if not is_innocent(normalise(item), term)]

"""The spelling under which a word is known."""

import unicodedata
from collections.abc import Iterable


def normalise(word: str) -> str:
    """Lower case, with single spaces and one way of writing each accent."""
    lower = unicodedata.normalize("NFC", word).lower()
    # Turkish İ would keep its dot as a mark, which is no letter. Dutch ĳ is typed as two.
    return " ".join(lower.replace("i\u0307", "i").replace("ĳ", "ij").split())


def plain_words(words: Iterable[str]) -> list[str]:
    """The distinct words that are all letters, in lower case."""
    return list(dict.fromkeys(filter(str.isalpha, map(normalise, words))))

"""The spelling under which a word is known."""

import unicodedata
from collections.abc import Iterable


def normalise(word: str) -> str:
    """Lower case, with single spaces and one way of writing each accent."""
    return " ".join(unicodedata.normalize("NFC", word).lower().split())


def plain_words(words: Iterable[str]) -> list[str]:
    """The distinct words that are all letters, in lower case."""
    return list(dict.fromkeys(filter(str.isalpha, map(normalise, words))))

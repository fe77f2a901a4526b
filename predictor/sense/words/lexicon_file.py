"""A researcher's own lexicon, with the syllables that it gives."""

from collections import Counter
from pathlib import Path

from predictor.sense.errors import SenseError
from predictor.sense.files.tables import read_rows
from predictor.sense.files.word_lists import File, read_words
from predictor.sense.words.languages import language_named
from predictor.sense.words.lexicon import Lexicon
from predictor.sense.words.plain import plain_words
from predictor.sense.words.recognising import check_language


def read_lexicon(path: File, language: str = "") -> Lexicon:
    """Wuggy's format (word, syl-la-bles, frequency) or any list of words.

    Without a `language` it is English, and is refused if it looks otherwise.
    """
    listed = read_words(path)
    # Columns that only spaces part arrive as one entry.
    entries = ((entry.lower().split()[0], entry) for entry in listed)
    given = _given_syllables([" ".join(cells).lower().split() for _, cells in read_rows(path)])
    words = _without_loans(plain_words(first if first in given else e for first, e in entries))
    if not words:
        raise SenseError(f"{Path(path).name} holds no words made of letters alone.")
    spoken = language_named(language)
    check_language(words, spoken, bool(language), Path(path).name)
    return Lexicon(words, given, spoken, listed.reading)


def _given_syllables(rows: list[list[str]]) -> dict[str, tuple[str, ...]]:
    """Each word with its syllables, if most rows hold a word and its hyphenated form."""
    found = [
        (word, tuple(filter(None, cell.split("-"))))
        for cells in rows
        for cell in cells
        if (word := cell.replace("-", "")).isalpha() and cells.count(word) > (word == cell)
    ]
    # A column of lemmas also repeats its words, but never splits one.
    is_split = any(len(syllables) > 1 for _, syllables in found)
    in_order = sorted(found, key=lambda entry: len(entry[1]) > 1)
    return dict(in_order) if is_split and 2 * len(found) >= len(rows) else {}


def _without_loans(words: list[str]) -> list[str]:
    """Drop words with an accent that the language hardly uses, or nonce words would inherit it."""
    counts = Counter(letter for word in words if not word.isascii() for letter in set(word))
    rare = {
        letter for letter, n in counts.items() if not letter.isascii() and n * 1000 < len(words)
    }
    return [word for word in words if rare.isdisjoint(word)]

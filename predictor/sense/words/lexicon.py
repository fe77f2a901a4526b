"""The words that nonce words are made from, and the real words that they must differ from."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import Download
from predictor.sense.files.tables import read_rows, read_words
from predictor.sense.words.plain import plain_words
from predictor.sense.words.syllables import common_onsets, syllabify

WUGGY = Download(
    "Wuggy's English lexicon",
    "wuggy_orthographic_english.txt",
    "https://raw.githubusercontent.com/WuggyCode/wuggy_language_plugin_data/"
    "367839f27c9648c4ef82d3f54809c2790dba3edc/orthographic_english/orthographic_english.txt",
    "d764651609b52e00cb80dc2b933f0bf64bc109acba4eed4f12e3347b96cf299c",
    "--lexicon",
)
MOBY = Download(
    "the Moby word list",
    "moby_single_words.txt",
    "https://raw.githubusercontent.com/elitejake/Moby-Project/"
    "0a780d8d6a83909f9538b01aba8c6848b6689935/.untouched/mwords/354984si.ngl",
    "1ea766932e77dea7e92cd6e1f6d78118b5238ef785f8c2b78b09cfbb6ecfecbc",
    "--real-words",
)

INSTALLED_LEXICON_SIZE = 60_000
FAMILIAR = 1e-7
"""From this frequency, most readers know a dictionary word: "blabber" is near it."""
COMMON = 5e-7
"""What a word of three letters needs, or one outside the dictionary, such as "odour"."""


@dataclass(frozen=True)
class Lexicon:
    words: list[str]
    given: dict[str, tuple[str, ...]]
    """The syllables that came with the words, if any did."""

    @cached_property
    def _onsets(self) -> frozenset[str]:
        return common_onsets(self.words)

    def syllables(self, word: str) -> tuple[str, ...]:
        """The syllables of any word, in the lexicon or not."""
        return self.given.get(word) or syllabify(word, self._onsets)


def read_lexicon(path: Path | str) -> Lexicon:
    """Wuggy's format (word, syl-la-bles, frequency) or any list of words."""
    # Columns that only spaces part arrive as one entry.
    entries = ((entry.lower().split()[0], entry) for entry in read_words(path))
    given = _given_syllables([" ".join(cells).lower().split() for _, cells in read_rows(path)])
    words = _without_loans(plain_words(first if first in given else e for first, e in entries))
    if not words:
        raise SenseError(f"{Path(path).name} holds no words made of letters alone.")
    return Lexicon(words, given)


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


@cache
def _installed() -> tuple[dict[str, float], dict[str, int]]:
    """wordfreq's English words, commonest first, and pyspellchecker's dictionary."""
    from spellchecker import SpellChecker
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "large"), SpellChecker().word_frequency.dictionary


def installed_lexicon() -> Lexicon:
    """The commonest dictionary words."""
    frequencies, dictionary = _installed()
    words = [w for w in frequencies if w in dictionary and w.isascii() and w.isalpha()]
    return Lexicon(sorted(words[:INSTALLED_LEXICON_SIZE]), {})


def installed_real_words() -> list[str]:
    """Every installed English word, names and slang included, commonest first."""
    frequencies, dictionary = _installed()
    return plain_words([*frequencies, *dictionary])


@cache
def familiar_words() -> list[str]:
    """Words that most readers know, commonest first."""
    frequencies, dictionary = _installed()

    def known(word: str, frequency: float) -> bool:
        if len(word) > 3:
            return frequency >= (FAMILIAR if word in dictionary else COMMON)
        return word in dictionary and frequency >= COMMON

    return [w for w, f in frequencies.items() if known(w, f) and w.isascii() and w.isalpha()]

"""The words that nonce words are made from, and the real words that they must differ from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice, takewhile
from math import log10

from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import Download
from predictor.sense.files.reading import Reading
from predictor.sense.words.languages import ENGLISH, LANGUAGES, Language, language_named
from predictor.sense.words.languages.language import Syllabify
from predictor.sense.words.plain import plain_words

WUGGY = Download(
    "Wuggy's English lexicon",
    "wuggy_orthographic_english.txt",
    "https://raw.githubusercontent.com/WuggyCode/wuggy_language_plugin_data/"
    "367839f27c9648c4ef82d3f54809c2790dba3edc/orthographic_english/orthographic_english.txt",
    "d764651609b52e00cb80dc2b933f0bf64bc109acba4eed4f12e3347b96cf299c",
    "lexicon",
)
MOBY = Download(
    "the Moby word list",
    "moby_single_words.txt",
    "https://raw.githubusercontent.com/elitejake/Moby-Project/"
    "0a780d8d6a83909f9538b01aba8c6848b6689935/.untouched/mwords/354984si.ngl",
    "1ea766932e77dea7e92cd6e1f6d78118b5238ef785f8c2b78b09cfbb6ecfecbc",
    "real_words",
)

INSTALLED_LEXICON_SIZE = 60_000
FAMILIAR = 1e-7
"""From this frequency, most readers know a dictionary word: "blabber" is near it."""
COMMON = 5e-7
"""What a word of three letters needs, or one outside the dictionary, such as "odour"."""
EVERYDAY = 1e-5
"""From here a word is the language's own, however much commoner it is in English."""


@dataclass(frozen=True)
class Lexicon:
    words: list[str]
    given: dict[str, tuple[str, ...]]
    """The syllables that came with the words, if any did."""
    language: Language = ENGLISH
    reading: Reading | None = field(default=None, compare=False)

    @cached_property
    def _syllabify(self) -> Syllabify:
        return self.language.syllabifier(self.words)

    def syllables(self, word: str) -> tuple[str, ...]:
        """The syllables of any word, in the lexicon or not."""
        return self.given.get(word) or self._syllabify(word)

    def segments(self, word: str) -> list[str]:
        """Each syllable's onset, nucleus and coda."""
        return [part for each in self.syllables(word) for part in _segments(each, self.language)]


@cache
def _segments(syllable: str, language: Language) -> tuple[str, str, str]:
    """By Wuggy's rule. A syllable with no nucleus is all onset."""
    if nucleus := language.nucleus.search(syllable):
        return syllable[: nucleus.start()], nucleus[0], syllable[nucleus.end() :]
    return syllable, "", ""


@cache
def _installed(language: Language) -> tuple[dict[str, float], dict[str, int]]:
    """wordfreq's words, commonest first, and pyspellchecker's dictionary."""
    from spellchecker import SpellChecker
    from wordfreq import get_frequency_dict

    if not (code := language.word_lists):
        return {}, {}
    has_dictionary = code in SpellChecker.languages()
    dictionary = SpellChecker(code).word_frequency.dictionary if has_dictionary else {}
    frequencies = get_frequency_dict(code, "best")
    if language is ENGLISH:
        return frequencies, dictionary
    # wordfreq folds ß to ss and ς to σ, and the French dictionary writes œ as oe.
    unfolded = {word.casefold(): word for word in dictionary if "ß" in word}
    frequencies = {
        spelling[:-1] + "ς" if spelling.endswith("σ") else spelling: frequency
        for word, frequency in frequencies.items()
        for spelling in (unfolded.get(word, word), word)
    }
    ligatures = [w for w in frequencies if "œ" in w and w.replace("œ", "oe") in dictionary]
    return frequencies, {**dictionary, **dict.fromkeys(ligatures, 1)}


def _own_words(language: Language) -> Iterator[tuple[str, float]]:
    """Commonest first, without the English words and the names that every language's list has."""
    from wordfreq import get_frequency_dict

    english = get_frequency_dict("en", "best")
    for word, frequency in _installed(language)[0].items():
        borrowed = frequency < EVERYDAY and english.get(word, 0) > 2 * frequency
        if not borrowed and language.letters.issuperset(word):
            yield word, frequency


def installed_lexicon(language: Language | str = ENGLISH) -> Lexicon:
    """The commonest dictionary words that are spelled as native ones."""
    language = language_named(language) if isinstance(language, str) else language
    if language.code not in LANGUAGES:
        raise SenseError(
            f"No lexicon is installed for {language.name}. Give a list of its words.", "lexicon"
        )
    _, dictionary = _installed(language)
    words = (w for w, _ in _own_words(language) if w in dictionary and not language.misspelled(w))
    return Lexicon(sorted(islice(words, INSTALLED_LEXICON_SIZE)), {}, language)


def installed_real_words(language: Language) -> list[str]:
    """Every installed word, names and slang included, commonest first."""
    frequencies, dictionary = _installed(language)
    return plain_words([*frequencies, *dictionary])


@cache
def familiar_words(language: Language) -> list[str]:
    """Words that most readers know, commonest first."""
    _, dictionary = _installed(language)

    def known(word: str, frequency: float) -> bool:
        if len(word) > 3:
            return frequency >= (FAMILIAR if word in dictionary else COMMON)
        return word in dictionary and frequency >= COMMON

    commonest = takewhile(lambda entry: entry[1] >= FAMILIAR, _own_words(language))
    return [w for w, f in commonest if known(w, f)]


def zipf(words: Iterable[str], language: Language) -> list[float]:
    """Each word's frequency, as log10 of its count in a billion words."""
    frequencies, _ = _installed(language)
    return [9 + log10(frequencies.get(word, FAMILIAR)) for word in words]

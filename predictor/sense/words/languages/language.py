import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Syllabify = Callable[[str], tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class Language:
    """All that the method needs to know of a language."""

    code: str
    """As wordfreq and pyspellchecker have it. Their word lists are the language's."""
    name: str
    voice: str
    """eSpeak NG's."""
    stemmer: str
    """Snowball's."""
    letters: frozenset[str]
    vowels: str
    nucleus: re.Pattern[str]
    """Finds a syllable's vowels, which part its onset from its coda."""
    syllabifier: Callable[[Sequence[str]], Syllabify]
    """Learns from a lexicon's words how to split any word."""
    prefixes: frozenset[str]
    suffixes: frozenset[str]
    plain_prefixes: frozenset[str]
    """Those that anyone sees at once: with a word after it, one makes no nonsense at all."""
    respellings: Sequence[tuple[str, str]]
    """Patterns and their replacements, which give one spelling to what reads alike."""
    speakers: Sequence[str]
    """Piper's voices, for recordings. The first is the default."""
    spoken_as: Sequence[tuple[str, str]]
    """Patterns and their replacements, from the IPA that people type to what those voices know."""
    respelled_vowels: Mapping[str, str]
    """The IPA of a respelled syllable's last two letters, where eSpeak NG would guess another."""

    @property
    def offensive_terms(self) -> Path:
        return Path(__file__).with_name(f"offensive_{self.code}.txt")

    def stems(self, words: Sequence[str]) -> list[str]:
        from Stemmer import Stemmer

        return list(Stemmer(self.stemmer, 0).stemWords(words))

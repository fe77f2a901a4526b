import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Syllabify = Callable[[str], tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class Language:
    """All that the method needs to know of a language. What is not known is left empty."""

    code: str
    """BCP 47."""
    name: str
    voice: str
    """eSpeak NG's."""
    stemmer: str
    """Snowball's."""
    word_lists: str
    """Its code in wordfreq and pyspellchecker."""
    letters: frozenset[str]
    vowels: str
    nucleus: re.Pattern[str]
    """Finds a syllable's vowels, which part its onset from its coda."""
    syllabifier: Callable[[Sequence[str]], Syllabify]
    """Learns from a lexicon's words how to split any word."""
    prefixes: frozenset[str] = frozenset()
    suffixes: frozenset[str] = frozenset()
    plain_prefixes: frozenset[str] = frozenset()
    """Those that anyone sees at once: with a word after it, one makes no nonsense at all."""
    productive: frozenset[str] = frozenset()
    """The prefixes that make a real word of almost any other."""
    links: Sequence[str] = ()
    """What may join two words, if any two joined make a real word."""
    missed_ending: re.Pattern[str] | None = None
    """Finds an inflection that the stemmer leaves on a stem."""
    unnative: re.Pattern[str] | None = None
    """Finds a spelling that breaks the language's rules, or that only loans have."""
    merged_sounds: Mapping[str, str] = field(default_factory=dict)
    """What eSpeak NG tells apart and many speakers do not."""
    lost_vowels: str = ""
    """Final ones that a suffix replaces, as in writ(e)-er and gatt(o)-ino."""
    changed_letters: Mapping[str, str] = field(default_factory=dict)
    """A root's last letter before a suffix, with what it was: happi-ness is from happy."""
    weak_endings: str = ""
    """Final vowels that rhyme only with the syllable before them, as in m-ake and g-atto."""
    variants: Mapping[str, str] = field(default_factory=dict)
    """Sounds that eSpeak marks or people type, with the phoneme that they stand for."""
    offensive_terms: Sequence[Path] = ()
    respellings: Sequence[tuple[str, str]] = ()
    """Patterns and their replacements, which give one spelling to what reads alike."""
    speakers: Sequence[str] = ()
    """Piper's voices, for recordings. The first is the default."""
    spoken_as: Sequence[tuple[str, str]] = ()
    """Patterns and their replacements, from the IPA that people type to what those voices know."""
    respelled_vowels: Mapping[str, str] = field(default_factory=dict)
    """The IPA of a respelled syllable's last two letters, where eSpeak NG would guess another."""
    stress: int = 0
    """The place of the syllable that is stressed, where a correction marks none."""

    @property
    def speaker(self) -> str:
        return next(iter(self.speakers), "")

    @property
    def unchecked(self) -> dict[str, str]:
        """The checks that cannot be done, each with what it would have looked for."""
        checks = {
            "real words": (self.word_lists, "real words outside the lists given"),
            "shared stem": (self.stemmer, "stems shared with real words"),
            "homophone": (self.voice, "homophones"),
            "offensive": (self.offensive_terms, "offensive words"),
            "hard to say": (self.voice, "sounds that are hard to say"),
            "giveaways": (self.word_lists, "giveaways and resemblance to familiar words"),
            "affixes": (self.suffixes, "prefixes and suffixes"),
        }
        return {check: sought for check, (means, sought) in checks.items() if not means}

    @property
    def unchecked_note(self) -> str:
        return self.not_checked(self.unchecked)

    def not_checked(self, checks: Mapping[str, str]) -> str:
        return f"Not checked for {self.name}: {'; '.join(checks.values())}." if checks else ""

    def misspelled(self, word: str) -> str:
        """The letters that no native word would have, if there are any."""
        found = self.unnative and self.unnative.search(word)
        return found[0] if found else ""

    def stems(self, words: Sequence[str]) -> list[str]:
        import snowballstemmer

        if not self.stemmer:
            return list(words)
        stemmer = snowballstemmer.stemmer(self.stemmer)  # PyStemmer's, where that has a wheel
        stemmer.maxCacheSize = 0
        stems = list(stemmer.stemWords(words))
        return [self.missed_ending.sub("", s) for s in stems] if self.missed_ending else stems


def set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


def term_files(*names: str) -> tuple[Path, ...]:
    return tuple(Path(__file__).with_name("offensive") / f"{name}.txt" for name in names)

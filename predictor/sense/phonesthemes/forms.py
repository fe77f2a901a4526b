"""A form is a word beginning or ending: `wr-` and `-ash`, or in phonemes `/sn-/` and `/-æʃ/`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from predictor.sense.errors import SenseError
from predictor.sense.words.languages import Language
from predictor.sense.words.sounds import VOWELS, transcribe

MAX_LETTERS = 8
_NASAL = "\u0303"
_SOUNDS = f"{VOWELS}ː{_NASAL}"
_WRITTEN = re.compile(rf"(/?)(-?)((?:[^\W\d_]{_NASAL}?)+)(-?)\1")


@dataclass(frozen=True)
class Form:
    text: str
    ending: bool
    phonemic: bool = False

    def __str__(self) -> str:
        written = f"-{self.text}" if self.ending else f"{self.text}-"
        return f"/{written}/" if self.phonemic else written

    @classmethod
    def parse(cls, written: str, language: Language) -> "Form":
        """
        >>> from predictor.sense.words.languages import ENGLISH
        >>> Form.parse("WR-", ENGLISH), str(Form.parse("/-æʃ/", ENGLISH))
        (Form(text='wr', ending=False, phonemic=False), '/-æʃ/')
        """
        tidy = unicodedata.normalize("NFC", written).strip().lstrip("'").lower().replace("–", "-")
        parts = _WRITTEN.fullmatch(tidy)
        if not parts or parts[2] == parts[4] or len(parts[3]) > MAX_LETTERS:
            raise SenseError(
                f"{written[:30]!r} is not a form. Write a beginning as wr- and an ending as -ash, "
                f"in up to {MAX_LETTERS} letters, or in phonemes as /sn-/ and /-æʃ/."
            )
        text = _phonemes(parts[3], language) if parts[1] else parts[3]
        return cls(text, ending=bool(parts[2]), phonemic=bool(parts[1]))


def _phonemes(sounds: str, language: Language) -> str:
    """One sign for each phoneme. A keyboard lacks the phonetic alphabet's g."""
    for variant, phoneme in {" ": "", "g": "ɡ", **language.variants}.items():
        sounds = sounds.replace(variant, phoneme)
    return sounds


@dataclass(frozen=True)
class Hypothesis:
    """That people tie made-up words with this form to this modality."""

    modality: str
    form: Form

    def __str__(self) -> str:
        return f"{self.modality}:{self.form}"

    @classmethod
    def parse(cls, written: str, language: Language) -> "Hypothesis":
        """From `hand_arm:wr-`. The modality comes first, or `-ash` would look like an option."""
        modality, _, form = written.rpartition(":")
        if not modality.strip() or (modality.strip()[-1] in "-/" or modality.strip()[0] in "-/"):
            raise SenseError(
                f"{written[:60]!r} needs a modality, a colon and a form, as in hand_arm:wr-"
            )
        return cls(modality.strip(), Form.parse(form, language))


class Shapes:
    """A language's words as they are spelled or, if `phonemic`, as they sound.

    >>> from predictor.sense.words.languages import ENGLISH
    >>> spelled = Shapes(ENGLISH)
    >>> spelled.edge("stride", ending=False), spelled.edge("stride", ending=True)
    ('str', 'ide')
    >>> spelled.carrying(Form("st", ending=False), ["stomp", "strut", "mist"])
    [True, False, False]
    >>> spelled.graft("wr", False, "stumble"), spelled.graft("mp", True, "pocket")
    ('wrumble', 'pockemp')
    """

    def __init__(self, language: Language, phonemic: bool = False) -> None:
        self.language, self.phonemic = language, phonemic
        self.vowels = v = _SOUNDS if phonemic else language.vowels
        self._onset = re.compile(f"[^{v}]*" if phonemic else f"y(?=[{v}])|(?:qu|[^{v}])*")
        last = "" if phonemic or not language.weak_endings else f"[{language.weak_endings}]?"
        self._rime = re.compile(f"[{v}]+(?:[^{v}]+{last})?$")

    def of(self, words: Sequence[str]) -> list[str]:
        if not self.phonemic:
            return list(words)
        return [_phonemes(sounds, self.language) for sounds in transcribe(words, self.language)]

    def edge(self, shape: str, ending: bool) -> str:
        """The word's onset, or the rime of its last syllable. Phonesthemes are one or the other."""
        found = self._rime.search(shape) if ending else self._onset.match(shape)
        return found[0] if found else ""

    def edges(self, shape: str, ending: bool) -> Iterator[str]:
        """The word's beginnings that split no onset, or its endings that split no run of vowels.

        So `shout` does not begin with s-, and `leash` does not end in -ash.
        """
        shortest = 1 if ending else len(self.edge(shape, ending)) or 1
        if not ending and shape[:1] == "y" and shape[1:2] not in self.language.vowels:
            shortest = 2  # this y is a vowel, and y- means the consonant
        for size in range(shortest, min(len(shape) - 1, MAX_LETTERS) + 1):
            if not ending:
                yield shape[:size]
            elif not (shape[-size] in self.vowels and shape[-size - 1] in self.vowels):
                yield shape[-size:]

    def carrying(self, form: Form, shapes: Sequence[str]) -> list[bool]:
        has, text = str.endswith if form.ending else str.startswith, form.text
        return [has(shape, text) and text in self.edges(shape, form.ending) for shape in shapes]

    def graft(self, letters: str, ending: bool, host: str) -> str:
        """The host with these letters in the place of its onset or of its last rime."""
        edge, vowels = self.edge(host, ending), self.vowels
        if ending:
            kept = "" if letters[0] in vowels else edge[: len(edge) - len(edge.lstrip(vowels))]
            return host.removesuffix(edge) + kept + letters
        rest = host.removeprefix(edge)
        is_onset = self.edge(f"{letters}a", ending) == letters  # y- and qu- are
        return letters + (rest if is_onset or letters[-1] not in vowels else rest.lstrip(vowels))

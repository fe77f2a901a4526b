"""A form is a word beginning or ending: `wr-` and `-ash`, or in phonemes `/sn-/` and `/-æʃ/`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from predictor.sense.errors import SenseError

MAX_LETTERS = 8

_LETTERS = "aeiouyàáâäåæèéêëìíîïòóôöøùúûü"
_SOUNDS = "aeiouæɑɒɔəɚɛɜɪʊʌː"
_ONSET = {
    False: re.compile(f"y(?=[{_LETTERS}])|(?:qu|[^{_LETTERS}])*"),
    True: re.compile(f"[^{_SOUNDS}]*"),
}
# In spelling, a final e after a consonant is silent, so `make` ends in -ake.
_RIME = {
    False: re.compile(f"[{_LETTERS}]+(?:[^{_LETTERS}]+e?)?$"),
    True: re.compile(f"[{_SOUNDS}]+[^{_SOUNDS}]*$"),
}
# eSpeak marks some variants of a phoneme, and a keyboard lacks the phonetic alphabet's g and r.
_AS_PHONEMES = str.maketrans("ᵻɐɾʔgr", "ɪəttɡɹ", " ")
_WRITTEN = re.compile(r"(/?)(-?)([^\W\d_]+)(-?)\1")


@dataclass(frozen=True)
class Form:
    text: str
    ending: bool
    phonemic: bool = False

    def __str__(self) -> str:
        written = f"-{self.text}" if self.ending else f"{self.text}-"
        return f"/{written}/" if self.phonemic else written

    @classmethod
    def parse(cls, written: str) -> "Form":
        """
        >>> Form.parse("WR-"), str(Form.parse("/-æʃ/"))
        (Form(text='wr', ending=False, phonemic=False), '/-æʃ/')
        """
        tidy = unicodedata.normalize("NFC", written).strip().lstrip("'").lower().replace("–", "-")
        parts = _WRITTEN.fullmatch(tidy)
        if not parts or parts[2] == parts[4] or len(parts[3]) > MAX_LETTERS:
            raise SenseError(
                f"{written[:30]!r} is not a form. Write a beginning as wr- and an ending as -ash, "
                f"in up to {MAX_LETTERS} letters, or in phonemes as /sn-/ and /-æʃ/."
            )
        text = parts[3].translate(_AS_PHONEMES) if parts[1] else parts[3]
        return cls(text, ending=bool(parts[2]), phonemic=bool(parts[1]))

    def carried_by(self, shapes: Sequence[str]) -> list[bool]:
        """Whether each word, spelled or transcribed to suit the form, has it.

        >>> Form.parse("st-").carried_by(["stomp", "strut", "mist"])
        [True, False, False]
        """
        has = str.endswith if self.ending else str.startswith
        return [
            has(shape, self.text) and self.text in edges(shape, self.ending, self.phonemic)
            for shape in shapes
        ]


@dataclass(frozen=True)
class Hypothesis:
    """That people tie made-up words with this form to this modality."""

    modality: str
    form: Form

    def __str__(self) -> str:
        return f"{self.modality}:{self.form}"

    @classmethod
    def parse(cls, written: str) -> "Hypothesis":
        """From `hand_arm:wr-`. The modality comes first, or `-ash` would look like an option."""
        modality, _, form = written.rpartition(":")
        if not modality.strip() or (modality.strip()[-1] in "-/" or modality.strip()[0] in "-/"):
            raise SenseError(
                f"{written[:60]!r} needs a modality, a colon and a form, as in hand_arm:wr-"
            )
        return cls(modality.strip(), Form.parse(form))


def graft(letters: str, ending: bool, host: str) -> str:
    """The host with these letters in the place of its onset or of its last rime.

    >>> graft("wr", False, "stumble"), graft("ash", True, "market"), graft("mp", True, "pocket")
    ('wrumble', 'markash', 'pockemp')
    """
    edge = natural_edge(host, ending, phonemic=False)
    if ending:
        vowels = "" if letters[0] in _LETTERS else edge[: len(edge) - len(edge.lstrip(_LETTERS))]
        return host.removesuffix(edge) + vowels + letters
    rest = host.removeprefix(edge)
    is_onset = natural_edge(f"{letters}a", ending, phonemic=False) == letters  # y- and qu- are
    return letters + (rest if is_onset or letters[-1] not in _LETTERS else rest.lstrip(_LETTERS))


def shapes_of(words: Sequence[str], phonemic: bool) -> list[str]:
    """The words as spelled, or in phonemes without stress marks."""
    if not phonemic:
        return list(words)
    from predictor.sense.words.sounds import transcribe

    return [sounds.replace("n̩", "ən").translate(_AS_PHONEMES) for sounds in transcribe(words)]


def natural_edge(shape: str, ending: bool, phonemic: bool) -> str:
    """The word's onset, or the rime of its last syllable. Phonesthemes are one or the other.

    >>> natural_edge("stride", False, False), natural_edge("stride", True, False)
    ('str', 'ide')
    """
    found = _RIME[phonemic].search(shape) if ending else _ONSET[phonemic].match(shape)
    return found[0] if found else ""


def edges(shape: str, ending: bool, phonemic: bool) -> Iterator[str]:
    """The word's beginnings that split no onset, or its endings that split no run of vowels.

    So `shout` does not begin with s-, and `leash` does not end in -ash.
    """
    vowels = _SOUNDS if phonemic else _LETTERS
    shortest = 1 if ending else len(natural_edge(shape, ending, phonemic)) or 1
    if not ending and re.match(f"y[^{_LETTERS}]", shape):
        shortest = 2  # this y is a vowel, and y- means the consonant
    for size in range(shortest, min(len(shape) - 1, MAX_LETTERS) + 1):
        if not ending:
            yield shape[:size]
        elif not (shape[-size] in vowels and shape[-size - 1] in vowels):
            yield shape[-size:]

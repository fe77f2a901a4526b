"""From a spelling, a respelling or IPA to the IPA that a voice was trained on, eSpeak NG's."""

import re
from collections.abc import Callable, Sequence
from unicodedata import normalize

from predictor.sense.words.languages import Language
from predictor.sense.words.sounds import VOWELS

Guess = Callable[[str], str]
"""eSpeak NG's IPA for some text."""

_STRESS = re.compile("[ˈˌ]")
_VOWEL_RUN = re.compile(f"[{VOWELS}][{VOWELS}ː]*")
_ONLY_IN_IPA = re.compile("[ɐ-˿θŋðæ]")
_TYPED = str.maketrans(
    {"g": "ɡ", ":": "ː", "ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ε": "ɛ", "ǝ": "ə"}
    | dict.fromkeys("'’ʼ", "ˈ")
    | dict.fromkeys(".-/[]\u0361\u035c", "")
)


def pronounce(typed: str, language: Language, guess: Guess) -> str:
    """A correction: IPA between slashes, or a respelling whose capitals mark the stress."""
    typed = " ".join(normalize("NFC", typed).split())
    if typed.startswith(("/", "[")) or _ONLY_IN_IPA.search(typed):
        return " ".join(_as_trained(word, language) for word in typed.strip("/[] ").split())
    return " ".join(_respelled(word, language, guess) for word in typed.split())


def _as_trained(ipa: str, language: Language) -> str:
    """eSpeak NG always marks a stress, and marks it at the vowel."""
    ipa = ipa.lower().translate(_TYPED)
    if "ˈ" not in ipa:
        at = _usual([vowel.start() for vowel in _VOWEL_RUN.finditer(ipa)] or [0], language)
        ipa = f"{ipa[:at]}ˈ{ipa[at:]}"
    ipa = re.sub(f"([ˈˌ])([^{VOWELS}ˈˌ]*)(?=[{VOWELS}])", r"\2\1", ipa)
    for pattern, trained in language.spoken_as:
        ipa = re.sub(pattern, trained, ipa)
    return ipa


def _usual(syllables: Sequence[int], language: Language) -> int:
    return syllables[max(language.stress, -len(syllables))]


def _respelled(word: str, language: Language, guess: Guess) -> str:
    syllables = [syllable for syllable in word.split("-") if syllable]
    if len(syllables) < 2:
        return guess(word)
    places = range(len(syllables))
    stressed = next((at for at in places if syllables[at].isupper()), _usual(places, language))
    ipa = ""
    for at, syllable in enumerate(syllables):
        sound = _STRESS.sub("", guess(syllable))
        if vowel := language.respelled_vowels.get(syllable[-2:].lower()):
            sound = _VOWEL_RUN.sub(vowel, sound)
        ipa += "ˈ" * (at == stressed) + sound
    return _as_trained(ipa, language)


def spelled_out(spelling: str, phonemes: str, language: Language) -> bool:
    """Whether it has more syllables than vowel letters, as when `brng` is read letter by letter."""
    letters = sum(letter in language.vowels for letter in spelling.lower())
    syllables = len(_VOWEL_RUN.findall(phonemes)) - phonemes.count("əl") - phonemes.count("əm")
    return syllables > letters or len(phonemes.split()) > len(spelling.replace("-", " ").split())

"""How a spelling sounds, according to eSpeak NG."""

import hashlib
import re
from collections.abc import Sequence

from predictor.sense.files.home import folder
from predictor.sense.files.writing import write_whole
from predictor.sense.progress import Progress, silent
from predictor.sense.words.espeak import espeak
from predictor.sense.words.languages import Language

_STRESSLESS = str.maketrans({"ˈ": "", "ˌ": "", "_": " "})
# eSpeak NG flags a loan that it reads as English: (en)tiːm(de).
_SWITCH = re.compile(r"\([\w-]+\)")
_BLOCK = 5000
VOWELS = "aeiouyæøœɐɑɒɔɘəɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏᵻᵿ"
# A phoneme that holds one of the IPA's vowels, or the mark of a syllabic consonant.
_NUCLEUS = re.compile(rf"\S*[{VOWELS}\u0329]\S*")


def transcribe(words: Sequence[str], language: Language, progress: Progress = silent) -> list[str]:
    """Each word's phonemes in IPA, separated by spaces and without stress: "k w iː n".

    They are empty in a language that has no voice.
    """
    sounds = []
    for at, word in enumerate(words):
        if at % _BLOCK == 0:
            progress("Sounding out words", at, len(words))
        said = _SWITCH.sub("", _say(word, language))
        sounds.append(" ".join(said.translate(_STRESSLESS).split()))
    return sounds


def as_heard(sounds: Sequence[str], language: Language) -> list[str]:
    """Without the differences that many speakers do not make, as in Spanish casa and caza."""
    text = "\n".join(sounds)
    for sound, merged in language.merged_sounds.items():
        text = text.replace(sound, merged)
    return text.split("\n")[: len(sounds)]


def _say(word: str, language: Language) -> str:
    return language.voice and espeak(language.voice).text_to_phonemes(word)


def clusters(sound: str) -> list[str]:
    """The runs of consonants, with a hyphen for each vowel beside them.

    >>> clusters("s t ɹ iː m l ə t s")
    ['stɹ-', '-ml-', '-ts']
    """
    between = [run.replace(" ", "") for run in _NUCLEUS.split(sound)]
    last = len(between) - 1
    return ["-" * (at > 0) + run + "-" * (at < last) for at, run in enumerate(between) if run]


def transcribe_list(
    words: Sequence[str], language: Language, progress: Progress = silent
) -> list[str]:
    """`transcribe` for a standing word list. Whole blocks of it are kept on disk for next time."""
    if not language.voice:
        return [""] * len(words)
    sounds = []
    for start in range(0, len(words), _BLOCK):
        progress("Sounding out real words", start, len(words))
        block = words[start : start + _BLOCK]
        sounds += _cached(block, language) if len(block) == _BLOCK else transcribe(block, language)
    return sounds


def _cached(block: Sequence[str], language: Language) -> list[str]:
    speaker = f"{espeak(language.voice).version} {language.voice}"
    key = hashlib.sha256("\n".join([speaker, *block]).encode()).hexdigest()
    path = folder("cache", "sounds") / f"{key[:32]}.txt"
    if not path.exists():
        write_whole(path, "\n".join(transcribe(block, language)))
    return path.read_text(encoding="utf-8").split("\n")

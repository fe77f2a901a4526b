"""How a spelling sounds, according to eSpeak NG."""

import hashlib
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from predictor.sense.files.home import folder
from predictor.sense.files.writing import write_whole
from predictor.sense.progress import Progress, silent
from predictor.sense.words.languages import Language

_STRESSLESS = str.maketrans({"ˈ": "", "ˌ": "", "_": " "})
_BLOCK = 5000
VOWELS = "aeiouyæøœɐɑɒɔɘəɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏᵻᵿ"
# A phoneme that holds one of the IPA's vowels, or the mark of a syllabic consonant.
_NUCLEUS = re.compile(rf"\S*[{VOWELS}\u0329]\S*")


@cache
def _espeak(language: Language) -> Any:
    import espeakng_loader
    from phonemizer.backend.espeak.wrapper import EspeakWrapper

    EspeakWrapper.set_library(espeakng_loader.get_library_path())
    EspeakWrapper.set_data_path(espeakng_loader.get_data_path())
    espeak = EspeakWrapper()
    espeak.set_voice(language.voice)
    return espeak


def transcribe(words: Sequence[str], language: Language, progress: Progress = silent) -> list[str]:
    """Each word's phonemes in IPA, separated by spaces and without stress: "k w iː n"."""
    espeak, sounds = _espeak(language), []
    for at, word in enumerate(words):
        if at % _BLOCK == 0:
            progress("Sounding out words", at, len(words))
        sounds.append(" ".join(espeak.text_to_phonemes(word).translate(_STRESSLESS).split()))
    return sounds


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
    sounds = []
    for start in range(0, len(words), _BLOCK):
        progress("Sounding out real words", start, len(words))
        block = words[start : start + _BLOCK]
        sounds += _cached(block, language) if len(block) == _BLOCK else transcribe(block, language)
    return sounds


def _cached(block: Sequence[str], language: Language) -> list[str]:
    speaker = f"{_espeak(language).version} {language.voice}"
    key = hashlib.sha256("\n".join([speaker, *block]).encode()).hexdigest()
    path = folder("cache", "sounds") / f"{key[:32]}.txt"
    if not path.exists():
        write_whole(path, "\n".join(transcribe(block, language)))
    return path.read_text(encoding="utf-8").split("\n")

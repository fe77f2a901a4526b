"""Piper's voices, from Hugging Face."""

from __future__ import annotations

import json
import re
import sys
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, cast
from unicodedata import normalize

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_WORD_LENGTH
from predictor.sense.media.kinds import LUFS, Clean
from predictor.sense.speech.pronouncing import pronounce
from predictor.sense.words.languages import Language

if TYPE_CHECKING:
    import numpy as np

REPOSITORY, REVISION = "rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413"
LEAD_SECONDS = 0.1  # Wireless headphones wake late.
_NAME = re.compile(r"(?P<locale>(?P<code>[a-z]+)_[A-Z]+)-(?P<who>\w+)-(?P<quality>\w+)")


def why_no_speech(voice: str) -> str:
    if not voice:
        return (
            "No voice comes with these words' language. Upload recordings, or give the speak "
            f"command one of that language's voices from {REPOSITORY} on Hugging Face."
        )
    if find_spec("piper"):
        return ""
    return (
        "Synthetic speech needs Piper, which is an optional extra because its licence is the GPL. "
        f"Install it with: {sys.executable} -m pip install piper-tts"
    )


class Voice:
    def __init__(self, name: str, language: Language) -> None:
        if refusal := why_no_speech(name):
            raise SenseError(refusal)
        from onnxruntime import InferenceSession, SessionOptions
        from piper import PiperConfig, PiperVoice

        # On a word, more threads mostly wait for each other, and the survey needs the other cores.
        (options := SessionOptions()).intra_op_num_threads = 1
        config = PiperConfig.from_dict(json.loads(Path(_fetch(name, ".onnx.json")).read_bytes()))
        session = InferenceSession(_fetch(name, ".onnx"), options, ["CPUExecutionProvider"])
        self._piper, self.language = PiperVoice(session, config), language
        self.method = f"Piper {version('piper-tts')} (voice {name}), each at {LUFS} LUFS"

    def guess(self, text: str) -> str:
        """Empty if nothing in it can be said. Capitals would be read as an abbreviation."""
        plain = re.sub(r"[^\w'’\u0300-\u036f-]+|_", " ", text.lower())
        said = "".join(symbol for part in self._piper.phonemize(plain) for symbol in part)
        return normalize("NFC", said).strip()

    def phonemes(self, word: str, respelling: str = "") -> str:
        if not respelling:
            return self.guess(word)
        if len(respelling) > 2 * MAX_WORD_LENGTH:
            raise SenseError(f"The pronunciation of {word} is too long for one item.")
        said = pronounce(respelling, self.language, self.guess)
        known = self._piper.config.phoneme_id_map
        odd = [s for s in dict.fromkeys(normalize("NFD", said)) if s not in known or s in "^$_"]
        if odd or not said.strip("ˈ "):
            fault = f"The voice has no sound for {' '.join(odd)}" if odd else "Nothing can be said"
            raise SenseError(
                f"{fault} in “{respelling}”, the pronunciation of {word}. "
                "Respell it, as in BOO-buh, or write IPA between slashes, as in /ˈbuːbə/."
            )
        return said

    def say(self, phonemes: str) -> Clean:
        """Without Piper's random variation, so that a word sounds the same each time it is made."""
        from piper import SynthesisConfig

        from predictor.sense.media.loudness import levelled

        ids = self._piper.phonemes_to_ids([*normalize("NFD", phonemes), "."])
        steady = SynthesisConfig(noise_scale=0, noise_w_scale=0)
        rate = self._piper.config.sample_rate
        samples = cast("np.ndarray", self._piper.phoneme_ids_to_audio(ids, steady))
        return levelled(_trimmed(samples, rate), rate)


@lru_cache(maxsize=1)
def load_voice(name: str, language: Language) -> Voice:
    return Voice(name, language)


def _trimmed(samples: np.ndarray, rate: int) -> np.ndarray:
    """Every word starts after the same silence. The threshold is low, to keep a faint f or th."""
    import numpy as np

    heard = np.flatnonzero(np.abs(samples) >= np.abs(samples).max() / 300)
    return np.pad(samples[heard[0] : heard[-1] + 1].astype(float), round(LEAD_SECONDS * rate))


def _fetch(name: str, suffix: str) -> str:
    """A pinned revision never changes, so Hugging Face is asked only when no copy is here."""
    from huggingface_hub import hf_hub_download

    if not (parts := _NAME.fullmatch(name)):
        raise SenseError(f"{name!r} is no name of a Piper voice, as en_US-john-medium is.", "voice")
    path = "{code}/{locale}/{who}/{quality}/".format(**parts.groupdict()) + name + suffix
    try:
        with suppress(OSError):
            return hf_hub_download(REPOSITORY, path, revision=REVISION, local_files_only=True)
        return hf_hub_download(REPOSITORY, path, revision=REVISION)
    except Exception as error:  # a different error for each kind of fault
        raise SenseError(
            f"Could not download the voice {name}. Its first use needs an internet connection, "
            f"and it must be one of {REPOSITORY} on Hugging Face."
        ) from error

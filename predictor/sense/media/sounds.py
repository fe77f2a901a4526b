"""Any recording becomes a bare WAV, the one lossless format that every browser plays."""

import re
from io import BytesIO

import numpy as np
import soundfile

from predictor.sense.limits import MAX_SOUND_SECONDS
from predictor.sense.media.framing import CUT_SHORT, check_pages, stating_length
from predictor.sense.media.kinds import FORMATS, SOUND, Broken, Clean

RATES = range(8_000, 192_001)
_DEEP = ("PCM_24", "PCM_32", "FLOAT", "DOUBLE")
_STREAMED = 2**31 - 2**16  # A program that cannot go back to state the length states a huge one.


def clean_sound(content: bytes) -> Clean:
    try:
        format = soundfile.info(BytesIO(content)).format
        if format == "OGG":
            check_pages(content)
        whole = stating_length(content) if format == "MP3" else content
        with soundfile.SoundFile(BytesIO(whole)) as file:
            _check(file)
            samples = file.read(file.frames)
            if _cut_short(file, len(samples)):
                raise Broken(CUT_SHORT)
            rate, bits = file.samplerate, 24 if file.subtype in _DEEP else 16
    except soundfile.SoundFileError:
        raise Broken(f"is damaged, or is not a {FORMATS[SOUND]} file") from None
    if not len(samples) or not np.isfinite(samples).all():
        raise Broken("holds no sound")
    return as_wav(samples, rate, bits)


def as_wav(samples: np.ndarray, rate: int, bits: int = 16) -> Clean:
    """Samples that came from whole numbers of this depth go back to the very same numbers."""
    full = 2 ** (bits - 1)
    whole = np.rint(samples * full).clip(-full, full - 1).astype(np.int32) << (32 - bits)
    soundfile.write(out := BytesIO(), whole, rate, f"PCM_{bits}", format="WAV")
    return Clean(out.getvalue(), ".wav", {"seconds": round(len(samples) / rate, 3)})


def _check(file: soundfile.SoundFile) -> None:
    if file.format not in ("WAV", "WAVEX", "MP3", "OGG"):
        raise Broken(f"is {file.format}, not {FORMATS[SOUND]}")
    if file.channels > 2:
        raise Broken(f"has {file.channels} channels, and the limit is 2")
    if file.samplerate not in RATES:
        raise Broken(f"is sampled at {file.samplerate:,} Hz, outside {RATES[0]:,} to {RATES[-1]:,}")
    if file.frames > MAX_SOUND_SECONDS * file.samplerate:
        raise Broken(f"is longer than the limit of {MAX_SOUND_SECONDS} seconds")


def _cut_short(file: soundfile.SoundFile, decoded: int) -> bool:
    """The decoder gives what there is of half a file, and only notes the rest in its log."""
    if sizes := re.search(r"^data : (\d+) \(should be (\d+)\)", file.extra_info, re.MULTILINE):
        return int(sizes[2]) < 0.98 * int(sizes[1]) and int(sizes[1]) < _STREAMED
    return decoded < 0.98 * file.frames

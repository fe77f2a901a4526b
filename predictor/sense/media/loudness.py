"""Even loudness, as ITU-R BS.1770 measures it, in blocks short enough for one word."""

from io import BytesIO

import numpy as np
import soundfile
from scipy.signal import lfilter, resample_poly

from predictor.sense.media.kinds import LUFS, Clean
from predictor.sense.media.sounds import as_wav

_RATE, _STEP, _STEPS_A_BLOCK = 48_000, 1_200, 4  # 100 ms, every 25 ms
_K_WEIGHTING = (
    (
        [1.53512485958697, -2.69169618940638, 1.19839281085285],
        [1, -1.69065929318241, 0.73248077421585],
    ),
    ([1, -2, 1], [1, -1.99004745483398, 0.99007225036621]),
)


def loudness(samples: np.ndarray, rate: int) -> float:
    """In LUFS, leaving out the pauses. One channel reaches both ears, so channels are averaged."""
    heard = resample_poly(samples.reshape(len(samples), -1), _RATE, rate)
    for stage in _K_WEIGHTING:
        heard = lfilter(*stage, heard, axis=0)
    power = np.pad((heard**2).mean(axis=1), (0, -len(heard) % _STEP))
    blocks = np.convolve(power.reshape(-1, _STEP).mean(axis=1), np.ones(_STEPS_A_BLOCK), "valid")
    blocks = np.maximum(blocks / _STEPS_A_BLOCK, 1e-20)
    return float(10 * np.log10(blocks[blocks >= blocks.mean() / 10].mean()) - 0.691)


def levelled(samples: np.ndarray, rate: int) -> Clean:
    """At the standard loudness, or as near as it can come without clipping."""
    gain = 10 ** ((LUFS - loudness(samples, rate)) / 20)
    clean = as_wav(samples * min(gain, 0.99 / max(np.abs(samples).max(), 1e-9)), rate)
    return clean._replace(facts=clean.facts | {"levelled": True})


def level_file(content: bytes) -> Clean:
    return levelled(*soundfile.read(BytesIO(content)))

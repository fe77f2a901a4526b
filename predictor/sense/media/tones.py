"""The sound of the sound check."""

from functools import cache

COUNTS = (2, 3, 4, 5, 6)
RATE, PITCH, AMPLITUDE = 22_050, 880, 0.1  # about as loud as the synthetic voice
LEAD_SECONDS, TONE_SECONDS, EVERY_SECONDS = 0.5, 0.2, 0.5


@cache
def tones(count: int) -> bytes:
    """A WAV of this many beeps. All are of one length, so a player's clock does not tell."""
    import numpy as np

    from predictor.sense.media.sounds import as_wav

    time = np.arange(round(RATE * (LEAD_SECONDS + EVERY_SECONDS * max(COUNTS)))) / RATE
    beep, since = np.divmod(time - LEAD_SECONDS, EVERY_SECONDS)
    fade = np.clip(np.minimum(since, TONE_SECONDS - since) / 0.02, 0, 1)
    wave = AMPLITUDE * np.sin(2 * np.pi * PITCH * time) * fade * (beep >= 0) * (beep < count)
    return as_wav(wave, RATE).content

from io import BytesIO

import numpy as np
import pyloudnorm
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense.media.loudness import levelled, loudness


def measured(clean):
    samples, rate = soundfile.read(BytesIO(clean.content))
    return pyloudnorm.Meter(rate).integrated_loudness(samples)


def test_the_standards_own_tone():
    tone = np.sin(2 * np.pi * 997 * np.arange(48_000) / 48_000)
    assert loudness(tone, 48_000) == pytest.approx(-3.01, abs=0.02)
    assert loudness(np.c_[tone, tone], 48_000) == pytest.approx(-3.01, abs=0.02)


@given(st.integers(80, 6000), st.floats(0.002, 1), st.sampled_from([22_050, 44_100, 48_000]))
def test_any_pitch_and_level_come_out_alike(pitch, level, rate):
    tone = level * np.sin(2 * np.pi * pitch * np.arange(rate) / rate)
    assert measured(levelled(tone, rate)) == pytest.approx(-23, abs=0.3)


def test_silence_stays_silent_and_a_click_is_not_clipped():
    click = np.zeros(8000)
    assert not soundfile.read(BytesIO(levelled(click, 8000).content))[0].any()
    click[100] = 0.01
    assert soundfile.read(BytesIO(levelled(click, 8000).content))[0].max() < 0.995

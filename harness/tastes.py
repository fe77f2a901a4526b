"""Simulated people whose taste in words no model knows."""

import zlib

import numpy as np

from analysis.stats.simulation import Judges
from predictor.sense.words.languages import ENGLISH
from predictor.sense.words.sounds import transcribe

SLOPE_SD = MEAN_SD = 0.3


def standard(values):
    return (values - np.mean(values)) / np.std(values)


def draw(*key):
    """The same standard normal draw for the same key, in every study."""
    return np.random.default_rng(zlib.crc32(repr(key).encode())).standard_normal()


def by_sound(words, dimension, language=ENGLISH):
    """Each phoneme has a pull, and the first counts double. A model sees only letters."""
    sounds = [sound.split() for sound in transcribe(list(words), language)]
    pulls = {p: draw(dimension, p) for sound in sounds for p in sound}
    return standard([sum(map(pulls.get, [s[0], *s])) / len(s) ** 0.5 for s in sounds])


def by_whim(words, dimension):
    """What is each word's own, which nothing can learn."""
    return np.array([draw(dimension, "whim", word) for word in words])


def answers(design, appeal, people, pages, seed=0):
    """`appeal` has a row for each word and a column for each dimension, in logits."""
    pull = appeal.stack().loc[list(zip(design["word"], design["modality"], strict=True))].to_numpy()
    judges = Judges(design, pull, standard(pull), SLOPE_SD, MEAN_SD)
    return judges.responses(people, pages, np.random.default_rng(seed))

"""A small language and a model of it, which need no download."""

import itertools
import random

import numpy as np
from hypothesis import strategies as st

from predictor.sense.embeddings.static_vectors import StaticVectors
from predictor.sense.models.heads import FormHead
from predictor.sense.models.model import save_model

DIMENSIONS = ("loud", "soft")
WORDS = ["".join(letters) for letters in itertools.product("bdkst", "aeiou", "lmnp", "aiu")]
word_lists = st.lists(st.text("abé", min_size=1, max_size=6), min_size=1, max_size=30, unique=True)


def toy_words(count, seed=0):
    """Words of three syllables, far from English and from one another."""
    onsets = ["v", "z", "dr", "gl", "thr", "sv", "bl", "vr"]
    syllables = list(map("".join, itertools.product(onsets, "aeou", ["", "lv", "rz", "mb"])))
    rng, words = random.Random(seed), {}
    while len(words) < count:
        words["".join(rng.choices(syllables, k=3))] = None
    return list(words)


def write_list(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def store_toy_model(folder, name="toy", **more):
    """Two form heads: the screen knows about "dr" and "gl", and misses "thr" and "vr"."""
    words = toy_words(400, seed=1)
    heads = []
    for marks in (("dr", "gl"), ("thr", "vr")):
        ratings = np.array([[0.1 + 0.25 * word.count(mark) for mark in marks] for word in words])
        heads.append(FormHead.fit(words, ratings, words, ratings))
    vectors = StaticVectors.read(write_list(folder / "vectors.txt", ["a 1 0", "b 0 1"]))
    norms = {"file": "toy.csv", "words": len(words)}
    card = {"recipe": "nonces", "dimensions": DIMENSIONS, "norms": norms, "test": {}} | more
    return save_model(name, card, vectors, heads, {})

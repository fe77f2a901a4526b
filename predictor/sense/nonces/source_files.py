"""A researcher's own seeds, real words and ready-made candidates."""

from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading
from predictor.sense.files.tables import HEADER_WITHIN, name_key, read_rows, read_table
from predictor.sense.files.word_lists import File, read_words
from predictor.sense.words.plain import normalise, plain_words


def read_seeds(path: File) -> list[str]:
    return _some(read_words(path), path)


def read_real_words(path: File) -> list[str]:
    return _some(plain_words(read_words(path)), path)


def read_candidates(path: File) -> tuple[pd.DataFrame, Reading]:
    """A list of nonce words, or what `generate` wrote. A word with no seed is its own."""
    head = [set(map(name_key, cells)) for _, cells in islice(read_rows(path), HEADER_WITHIN)]
    listed = read_words(path)
    words: list[str] = listed
    seeds = words
    if any({"word", "seedword"} <= names for names in head):
        table = read_table(Path(path), ["word", "seed_word"])[0].query("word != ''")
        words, seeds = table["word"].tolist(), table["seed_word"].tolist()
    rows = [
        (normalise(word), normalise(seed or word)) for word, seed in zip(words, seeds, strict=True)
    ]
    for word, seed in rows:
        if not word.isalpha() or not seed.isprintable():
            raise SenseError(
                f"{Path(path).name}: {word!r} cannot be a nonce word. Use letters alone."
            )
    return pd.DataFrame(_some(rows, path), columns=["word", "seed_word"], dtype=str), listed.reading


def _some(words: list[Any], path: File) -> list[Any]:
    if not words:
        raise SenseError(f"{Path(path).name} holds no words.")
    return words

"""A researcher's own seeds, real words and ready-made candidates."""

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.files.list_names import ITEM, NONCE, WORD, key
from predictor.sense.files.listing import Listing
from predictor.sense.files.reading import Reading
from predictor.sense.files.roles import File
from predictor.sense.files.word_lists import Words, open_list
from predictor.sense.words.plain import normalise
from predictor.sense.words.real_words import REAL, finished, from_corpus, letters_only, of_kind
from predictor.sense.words.scripts import check_script

_SEEDS = ("seedword", "seed", "realword", "baseword", "sourceword")


def read_seeds(path: File) -> Words:
    listing = open_list(path, [set(_SEEDS), *REAL])
    words, _ = of_kind(listing, real=True)
    return Words(words, finished(listing.reading, len(words)))


def read_real_words(path: File) -> Words:
    def read(listing: Listing) -> Words:
        words = letters_only(of_kind(listing, real=True)[0], listing.reading)
        return Words(words, finished(listing.reading, len(words)))

    return from_corpus(path, read)


def read_candidates(path: File) -> tuple[pd.DataFrame, Reading]:
    """A list of nonce words, or what `generate` or Wuggy wrote. A word with no seed is its own."""
    listing = open_list(path, [NONCE, WORD, ITEM])
    reading = listing.reading
    is_nonce = any(key(column.name) in NONCE for column in reading.columns)
    column = listing.named(*_SEEDS, *WORD) if is_nonce else listing.named(*_SEEDS)
    listing.use(column, "seed")
    words, seeds = of_kind(listing, False, column)
    check_script(words[:2000], reading.file)
    # Wuggy can write each word as its syllables.
    if 2 * sum("-" in word.strip("-") for word in words) > len(words) and column is not None:
        words, seeds = ([cell.replace("-", "") for cell in cells] for cells in (words, seeds))
    rows = [
        (normalise(word), normalise(seed or word)) for word, seed in zip(words, seeds, strict=True)
    ]
    for word, seed in rows:
        if not word.isalpha() or not seed.isprintable():
            raise SenseError(f"{reading.file}: {word!r} cannot be a nonce word. Use letters alone.")
    table = pd.DataFrame(rows, columns=["word", "seed_word"], dtype=str)
    return table, finished(reading, len(table))

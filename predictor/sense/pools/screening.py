"""Which candidates are worth an exact rating, when rating them all would take too long.

The model's form head estimates every word. A ridge regression on letter n-grams and word pieces
learns what it misses from the words rated so far. Estimates only choose words: none is stored.
"""

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from predictor.sense.models.model import Model
from predictor.sense.pools.workshop import Workshop
from predictor.sense.words.ngrams import family_heads
from predictor.sense.words.spellings import by_length, hashes

BUDGET = 18_000
"""The most words that a screened pool rates."""
ROUNDS = 5
"""After the random sample, which takes as much of the budget as each round."""

_GRAM_COLUMNS = 2**18
_PIECE_WEIGHT = 3
_RIDGE = 20
_LENGTHS = (6, 15)
_LOOKED_AT = 8
_HIGH_ELSEWHERE = 0.9


def rate_screened(
    words: list[str], marks: np.ndarray, budget: int, seed: int, shop: Workshop
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The places of the words that were rated, their ratings, and which were drawn at random."""
    count = budget // (ROUNDS + 1)
    shop.progress("Screening", 0, 2)
    screen = shop.keep("screen", lambda: _screen(shop.model, words))
    shop.progress("Screening", 1, 2)
    pairs = shop.keep("features", lambda: features(words, shop.model.pieces(words)))
    rated = sample(words, seed, count)
    ratings = shop.rate("Rating a random sample", [words[at] for at in rated])

    def choose() -> np.ndarray:
        known = ~np.isnan(ratings).any(axis=1)
        if not known.any():
            return rated[:0]
        likely = estimates(pairs, screen, rated[known], ratings[known])
        return promising(likely, marks, words, rated, count)

    for number in range(1, ROUNDS + 1):
        chosen = shop.keep(f"round-{number}", choose)
        stage = f"Rating promising words, round {number} of {ROUNDS}"
        ratings = np.concatenate([ratings, shop.rate(stage, [words[at] for at in chosen])])
        rated = np.concatenate([rated, chosen])
    order = np.argsort(rated)
    return rated[order], ratings[order], order < count


def _screen(model: Model, words: list[str]) -> np.ndarray:
    """Without a form head, all is left to what the rounds learn."""
    screen = model.screen(words)
    return np.zeros((len(words), len(model.dimensions)), np.float32) if screen is None else screen


def sample(words: Sequence[str], seed: int, count: int) -> np.ndarray:
    """The places of `count` words drawn by hash, so that a changed filter changes few of them."""
    keys = [hashlib.sha256(f"{seed} {word}".encode()).digest() for word in words]
    return np.array(sorted(range(len(words)), key=keys.__getitem__)[:count])


def features(words: Sequence[str], pieces: Sequence[Sequence[int]]) -> np.ndarray:
    """Two rows: each word's place, over the column of each of its n-grams and word pieces."""
    rows, columns = [], []
    for length, (places, codes) in by_length([f" {word} " for word in words]).items():
        for size in range(2, min(length, 4) + 1):
            grams = hashes(sliding_window_view(codes, size, axis=1)) % _GRAM_COLUMNS
            rows.append(np.repeat(places, grams.shape[1]).astype(np.int32))
            columns.append(grams.ravel().astype(np.int32))
    rows.append(np.repeat(np.arange(len(words), dtype=np.int32), list(map(len, pieces))))
    columns.append(np.array([piece for some in pieces for piece in some], np.int32) + _GRAM_COLUMNS)
    return np.stack([np.concatenate(rows), np.concatenate(columns)])


def estimates(
    pairs: np.ndarray, screen: np.ndarray, rated: np.ndarray, ratings: np.ndarray
) -> np.ndarray:
    """Every word's likely ratings, given the exact `ratings` of the words at `rated`."""
    from sklearn.linear_model import Ridge

    weights = np.where(pairs[1] < _GRAM_COLUMNS, np.float32(1), np.float32(_PIECE_WEIGHT))
    spelling = csr_array((weights, pairs))
    seen = spelling[rated]
    used = np.unique(seen.indices)
    base = Ridge(1e-3).fit(screen[rated], ratings).predict(screen).reshape(screen.shape)
    ridge = Ridge(_RIDGE, solver="sparse_cg", tol=1e-3).fit(seen[:, used], ratings - base[rated])
    coefficients = np.zeros((spelling.shape[1], screen.shape[1]), np.float32)
    coefficients[used] = ridge.coef_.reshape(-1, len(used)).T
    return base + spelling @ coefficients + ridge.intercept_


def promising(
    likely: np.ndarray, giveaways: np.ndarray, words: Sequence[str], rated: np.ndarray, count: int
) -> np.ndarray:
    """The places of at most `count` unrated words that might be targets or distractors.

    Matching needs both at every length and from many families. The paper's rule needs the best
    words, giveaways or not.
    """
    unrated = np.ones(len(likely), bool)
    unrated[rated] = False
    lengths = np.clip(list(map(len, words)), *_LENGTHS)
    groups = [np.flatnonzero(lengths == length) for length in np.unique(lengths)]
    high = likely >= np.quantile(likely, _HIGH_ELSEWHERE, axis=0)
    fairly_high = (high & ~giveaways).sum(axis=1) > 0
    share = count / likely.shape[1]

    def take(merit: np.ndarray, places: np.ndarray, part: float) -> None:
        places, wanted = places[unrated[places]], int(share * part)
        if len(places) > (most := _LOOKED_AT * wanted):
            places = places[np.argpartition(-merit[places], most)[:most]]
        places = places[np.lexsort((places, -merit[places]))]
        heads = np.array(family_heads([words[at] for at in places]), bool)
        unrated[np.r_[places[heads], places[~heads]][:wanted]] = False

    for merit, giveaway in zip(likely.T.copy(), giveaways.T, strict=True):
        may_distract = fairly_high & ~giveaway
        take(merit, np.arange(len(likely)), 0.05)
        take(merit, np.flatnonzero(~giveaway), 0.55)
        take(-merit, np.flatnonzero(may_distract), 0.15)
        for group in groups:
            take(merit, group[~giveaway[group]], 0.15 / len(groups))
            take(-merit, group[may_distract[group]], 0.1 / len(groups))
    return np.setdiff1d(np.flatnonzero(~unrated), rated)

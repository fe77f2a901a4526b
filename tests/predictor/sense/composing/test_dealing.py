from collections import Counter
from itertools import combinations
from math import comb, gcd

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense.composing.dealing import deal, meetings


def dealt(items, size, rounds, seed=0):
    return deal(items, size, rounds, np.random.default_rng(seed))


def pair_counts(sets, items):
    met = Counter(pair for row in sets.tolist() for pair in combinations(sorted(row), 2))
    return np.array([met[pair] for pair in combinations(range(items), 2)])


@st.composite
def shapes(draw):
    size = draw(st.integers(1, 7))
    items = draw(st.integers(max(size, 2), 45))
    step = size // gcd(items, size)
    return items, size, min(step * draw(st.integers(1, 3)), comb(items - 1, size - 1))


@given(shapes(), st.integers(0, 99))
def test_any_count_is_dealt_evenly_and_in_rounds(shape, seed):
    items, size, rounds = shape
    sets, length = dealt(*shape, seed), items // size
    assert sets.shape == (items * rounds // size, size)
    assert set(np.bincount(sets.ravel(), minlength=items)) == {rounds}
    for start in range(0, len(sets), length):
        run = sets[start : start + length]
        assert len(np.unique(run)) == run.size
        so_far = np.bincount(sets[: start + length].ravel(), minlength=items)
        assert np.ptp(so_far) <= 1 + (length == 1)
    if size > 1:
        counts = pair_counts(sets, items)
        assert meetings(sets) == (counts.min(), counts.max())
        assert np.ptp(counts) <= max(3, size - 2)


@pytest.mark.parametrize("items", [2, 3, 8, 9, 15, 20])
def test_pairs_all_come_once_before_any_comes_twice(items):
    assert set(pair_counts(dealt(items, 2, items - 1), items)) == {1}


@pytest.mark.parametrize("shape", [(12, 4, 11), (41, 4, 32), (60, 5, 20)])
def test_partners_vary_far_less_than_in_random_sets_and_no_set_repeats(shape):
    items, size, _ = shape
    sets, rng = dealt(*shape), np.random.default_rng(0)
    random = np.array([rng.choice(items, size, replace=False) for _ in sets])
    assert pair_counts(sets, items).var() < pair_counts(random, items).var() / 3
    assert len({frozenset(row) for row in sets.tolist()}) == len(sets)


def test_among_many_items_no_two_meet_twice():
    sets = dealt(5000, 4, 40)
    assert len(sets) == 50_000
    assert meetings(sets) == (0, 1)


def test_the_seed_decides():
    assert (dealt(50, 4, 4) == dealt(50, 4, 4)).all()
    assert (dealt(50, 4, 4) != dealt(50, 4, 4, seed=1)).any()

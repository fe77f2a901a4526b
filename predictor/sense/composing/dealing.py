"""Dealing items into sets, so that each is shown equally often and meets the others evenly."""

from math import comb

import numpy as np

_SLOTS = 33_554_393
"""A prime. Past 5,792 items some pairs share a count, which only makes the dealer warier."""
_SWEEPS, _TRIES = 150, 3
_WORK = 40_000_000
"""Look-ups, after which the dealing stands: about two seconds."""
_WORK_PER_STEP = 8_000
_REPEAT = 3
"""A set that is there already costs as much as this many pairs that meet once more."""


def deal(items: int, size: int, rounds: int, rng: np.random.Generator) -> np.ndarray:
    """A row for each set, of item numbers. `size` must divide `items * rounds`.

    Each run of `items // size` sets shows no item twice, and at its end the items' counts differ
    by 1 at most (2, if it is one set). So the first sets alone show every item alike.
    """
    count = items * rounds // size
    if size == 2:
        sets = _round_robin(items, count)
    elif items < 2 * size:  # a run of one set has nothing to swap with: deal who is left out
        absent = (
            deal(items, items - size, count - rounds, rng) if items > size else np.empty((count, 0))
        )
        sets = np.array([np.setdiff1d(np.arange(items), row) for row in absent])
    else:
        runs = _runs(items, size, count, rng)
        if size > 1:
            _spread(runs, items, rng)
        sets = np.concatenate(runs)
    return rng.permuted(rng.permutation(items)[sets], axis=1)


def meetings(sets: np.ndarray) -> tuple[int, int]:
    """The fewest and the most sets that two items share."""
    items = int(sets.max()) + 1
    counts = np.unique(_pairs(sets, items), return_counts=True)[1]
    return int(counts.min()) * (len(counts) == comb(items, 2)), int(counts.max())


def _round_robin(items: int, count: int) -> np.ndarray:
    """No pair comes twice until all have come. An odd number go twice round each Walecki cycle."""
    steps, laps = np.arange(1, items), 1 + items % 2
    zigzag = steps // 2 * (-1) ** steps
    turns = range(2 * count // (items * laps))
    cycles = (np.tile([items - 1, *(turn + zigzag) % (items - 1)], laps) for turn in turns)
    return np.concatenate(list(cycles)).reshape(-1, 2)


def _runs(items: int, size: int, count: int, rng: np.random.Generator) -> list[np.ndarray]:
    """Random sets of the items that have been shown least."""
    shown, runs, length = np.zeros(items), [], items // size
    for done in range(0, count, length):
        taken = (shown + rng.random(items)).argsort()[: min(length, count - done) * size]
        shown[taken] += 1
        runs.append(rng.permutation(taken).reshape(-1, size))
    return runs


def _spread(runs: list[np.ndarray], items: int, rng: np.random.Generator) -> None:
    """Swap items between the sets of a run, to lessen the sum of the squares of pairs' counts."""
    size, count = runs[0].shape[1], sum(map(len, runs))
    met, seen = np.zeros(min(items**2, _SLOTS), np.uint16), np.zeros(64 * count + 1, np.int32)
    keys = rng.integers(len(seen), size=items)
    pairs = comb(items, 2)
    least = count * comb(size, 2) // pairs

    def tally(run: np.ndarray, change: np.ufunc) -> None:
        change.at(met, _pairs(run, items) % _SLOTS, np.uint16(1))
        change.at(seen, keys[run].sum(1) % len(seen), np.int32(1))

    def swap(run: np.ndarray) -> None:
        """Pair off the sets, and make each pair's best swap unless it does harm."""
        ones, others = rng.permutation(len(run))[: len(run) // 2 * 2].reshape(2, -1)
        both = np.hstack([run[ones], run[others]])
        near = met[_pair(both[:, :, None], both[:, None], items) % _SLOTS].astype(np.int32)
        across = near[:, :size, size:]
        leaving = across.sum(2) - near[:, :size, :size].sum(2)
        coming = across.sum(1) - near[:, size:, size:].sum(2)
        cost = leaving[:, :, None] + coming[:, None] - 2 * across
        ours, theirs = keys[run[ones]], keys[run[others]]
        moved = theirs[:, None] - ours[:, :, None]
        for own, change in (ours, moved), (theirs, -moved):
            key = own.sum(1)[:, None, None]
            cost += _REPEAT * (seen[(key + change) % len(seen)] - seen[key % len(seen)])
        best = (cost + rng.random(cost.shape)).reshape(len(ones), size**2).argmin(1)
        good = cost.reshape(len(ones), size**2).min(1) <= 0
        here, there = (ones[good], best[good] // size), (others[good], best[good] % size)
        run[here], run[there] = run[there], run[here]

    for run in runs:
        tally(run, np.add)
    sweep = _TRIES * (2 * count * size**2 + _WORK_PER_STEP * len(runs))
    for _ in range(min(max(_WORK // sweep, 2), _SWEEPS)):
        for run in runs:
            tally(run, np.subtract)
            for _ in range(_TRIES):
                swap(run)
            tally(run, np.add)
        if met.max() <= least + 1 and (not least or (met >= least).sum() == pairs):
            return


def _pairs(sets: np.ndarray, items: int) -> np.ndarray:
    first, second = np.triu_indices(sets.shape[1], 1)
    return _pair(sets[:, first], sets[:, second], items).ravel()


def _pair(one: np.ndarray, other: np.ndarray, items: int) -> np.ndarray:
    return np.minimum(one, other) * items + np.maximum(one, other)

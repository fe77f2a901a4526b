"""How evenly items meet in sets of 4, and how soon, beside Hollis's method and random sets."""

import random
import tempfile
from collections import Counter
from itertools import combinations
from math import comb
from pathlib import Path

import numpy as np

from benchmarks.timing import command, timed
from predictor.sense.composing.dealing import deal

SIZE = 4
SHAPES = [(40, 32), (200, 32), (1040, 32), (5000, 40)]
"""Items, and the sets that each stands in."""


def ours(items: int, rounds: int) -> list[list[int]]:
    return deal(items, SIZE, rounds, np.random.default_rng(0)).tolist()


def hollis(items: int, rounds: int) -> list[list[int]]:
    """After Hollis (2018): while the next set repeats a pair, shuffle the round, up to 20 times."""
    rng, met, sets = random.Random(0), set(), []
    for _ in range(rounds):
        left = rng.sample(range(items), items)
        while left:
            for _ in range(20):
                if met.isdisjoint(combinations(sorted(left[-SIZE:]), 2)):
                    break
                rng.shuffle(left)
            sets.append(sorted(left.pop() for _ in range(SIZE)))
            met.update(combinations(sets[-1], 2))
    return sets


def shuffled(items: int, rounds: int) -> list[list[int]]:
    rng = np.random.default_rng(0)
    return np.array([rng.permutation(items) for _ in range(rounds)]).reshape(-1, SIZE).tolist()


def excess(sets: list[list[int]], items: int) -> int:
    """Meetings beyond a pair's even share, rounded up."""
    met = Counter(pair for row in sets for pair in combinations(sorted(row), 2))
    share = -(-met.total() // comb(items, 2))
    return sum(max(count - share, 0) for count in met.values())


def main() -> None:
    print("Meetings beyond a pair's even share, and CPU time.\n")
    print(
        "| Items | Sets | sense-study | Hollis's method | Shuffled rounds |\n|--:|--:|--:|--:|--:|"
    )
    for items, rounds in SHAPES:
        runs = [timed(dealer, items, rounds) for dealer in (ours, hollis, shuffled)]
        cells = " | ".join(f"{excess(sets, items):,} in {took:.2f} s" for took, sets in runs)
        print(f"| {items:,} | {items * rounds // SIZE:,} | {cells} |")
    print("\n| `compose` | Wall | CPU | Memory |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as home:
        command(home, "study", "list")
        for count in (40, 5000):
            file = Path(home, "items.csv")
            file.write_text("item,number\n" + "".join(f"w{n},{n}\n" for n in range(count)))
            options = "--task=best-worst", "--ask=size=Which is biggest?", "--rounds=40"
            row = command(home, "compose", f"of-{count}", "--items", file, *options)
            print(f"| {count:,} items in {count * 10:,} sets | {row} |")


if __name__ == "__main__":
    main()

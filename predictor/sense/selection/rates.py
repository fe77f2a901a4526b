"""How often people would choose a question's targets and distractors, by integration."""

from collections.abc import Iterable
from functools import cache
from math import comb, exp, sqrt

_STEP = 0.25
NODES = ((-sqrt(3), 1 / 6), (0, 2 / 3), (sqrt(3), 1 / 6))
"""Gauss and Hermite's points and weights for a mean over the standard normal."""


@cache
def selection_rates(
    targets: int, distractors: int, effect: float, lean: float, word_sd: float
) -> list[tuple[float, float, float]]:
    """For each role: its mean selection rate, and the variances that its words and one answer add.

    A word's appeal is its role's, plus a normal part of its own. People, whose own slope is
    `lean`, add Gumbel noise to each word and take the top few. Both are integrated out on a grid.
    """
    options = targets + distractors
    own = [word_sd * sqrt(1 - effect**2) * z for z, _ in NODES]
    gap = (word_sd * effect + lean) * options / sqrt(targets * distractors)
    appeals = [[gap + each for each in own], own]
    rates = [[0.0] * len(own), [0.0] * len(own)]
    for felt in (_STEP * n for n in range(-16, 48)):
        above = [normal_mean(1 - exp(-exp(appeal - felt)) for appeal in role) for role in appeals]
        for role, rivals in enumerate([(targets - 1, distractors), (targets, distractors - 1)]):
            ahead = [_binomial(*pair) for pair in zip(rivals, above, strict=True)]
            taken = sum(p * sum(ahead[1][: targets - n]) for n, p in enumerate(ahead[0][:targets]))
            for at, appeal in enumerate(appeals[role]):
                rates[role][at] += _STEP * exp(appeal - felt - exp(appeal - felt)) * taken

    # A question's rates have a fixed sum, which leaves their variance one dimension fewer.
    fewer, found = options / (options - 1), []
    for each in rates:
        mean = normal_mean(each)
        words = normal_mean((rate - mean) ** 2 for rate in each) * fewer**2
        found.append((mean, words, mean * (1 - mean) * fewer - words))
    return found


def normal_mean(values: Iterable[float]) -> float:
    return sum(value * weight for value, (_, weight) in zip(values, NODES, strict=True))


def _binomial(count: int, chance: float) -> list[float]:
    return [comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in range(count + 1)]

"""Runs of letters inside a word."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

Run = TypeVar("Run", str, tuple[str, ...])


def runs(word: Run, shortest: int, longest: int) -> Iterator[Run]:
    """Every run of `shortest` to `longest` letters or phonemes, shorter ones first."""
    sizes = range(shortest, min(longest, len(word)) + 1)
    return (word[at : at + size] for size in sizes for at in range(len(word) - size + 1))


def ngrams(word: str) -> list[str]:
    """The word's distinct 2- to 4-grams."""
    return list(dict.fromkeys(runs(word, 2, 4)))


def family_marks(word: str) -> list[str]:
    """Words that share one of these are a family: the first four letters, or any five in a row.

    >>> family_marks("kelopain")
    [' kelo', 'kelop', 'elopa', 'lopai', 'opain']
    """
    return list(dict.fromkeys(runs(f" {word}", 5, 5)))


def family_heads(words: Sequence[str]) -> list[bool]:
    """Going down a ranking, whether each word is of another family than the heads above it."""
    taken: set[str] = set()
    heads = []
    for marks in map(family_marks, words):
        heads.append(taken.isdisjoint(marks))
        if heads[-1]:
            taken.update(marks)
    return heads

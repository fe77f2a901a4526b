"""Runs of letters inside a word."""

from collections.abc import Iterator
from typing import TypeVar

Run = TypeVar("Run", str, tuple[str, ...])


def runs(word: Run, shortest: int, longest: int) -> Iterator[Run]:
    """Every run of `shortest` to `longest` letters or phonemes, shorter ones first."""
    sizes = range(shortest, min(longest, len(word)) + 1)
    return (word[at : at + size] for size in sizes for at in range(len(word) - size + 1))


def ngrams(word: str) -> list[str]:
    """The word's distinct 2- to 4-grams."""
    return list(dict.fromkeys(runs(word, 2, 4)))

"""Which questions a newcomer gets, and in what order. No database, so it can be simulated."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import timedelta
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from predictor.sense.grouping import grouped
from predictor.sense.questions import Asked

if TYPE_CHECKING:
    import numpy as np

USABLE, ACTIVE, IDLE = STANDINGS = ("usable", "active", "idle")
WEIGHTS = (1.0, 0.75, 0.125)
"""Roughly the chance that a person in each standing ends as a usable completion."""

# A page takes seconds, so someone silent for this long has most likely left. They keep their
# place in the quota, but newcomers start to cover their questions.
IDLE_AFTER = timedelta(seconds=90)


class Page(NamedTuple):
    question: int | None  # None for an attention check
    order: tuple[int, ...]


class Helping(NamedTuple):
    """What one person is dealt."""

    per_dimension: int
    checks: int = 0
    in_blocks: bool = False


def hold_after(silence: timedelta, limit: timedelta) -> str:
    """The standing of an unfinished person. Empty once their place is released."""
    if silence >= limit:
        return ""
    return IDLE if silence >= IDLE_AFTER else ACTIVE


class Balancer:
    """A load has each question's expected usable completions, in the order of the design."""

    def __init__(self, questions: Mapping[int, Asked]) -> None:
        from sense_study.survey.running.deck import Deck

        self._questions = list(questions.items())
        dimensions = grouped(enumerate(questions.values()), lambda placed: placed[1].modality)
        self.decks = {name: Deck(dict(placed)) for name, placed in dimensions.items()}

    def deal(
        self, load: np.ndarray, helping: Helping, rng: np.random.Generator
    ) -> tuple[list[int], list[Page]]:
        """One person's questions, by their places in the load, and their pages."""
        shuffler = Random(int(rng.integers(2**63)))  # far quicker than numpy on short lists

        def page(question: int | None, asked: Asked) -> Page:
            shuffler.shuffle(order := list(range(len(asked.words))))
            return Page(question, tuple(order))

        hands = [
            deck.least_loaded(load, helping.per_dimension, rng) for deck in self.decks.values()
        ]
        blocks = hands if helping.in_blocks else [[place for hand in hands for place in hand]]
        for block in blocks:
            shuffler.shuffle(block)
        shuffler.shuffle(blocks)
        places = [place for block in blocks for place in block]
        pages = [page(*self._questions[place]) for place in places]
        for check in range(helping.checks, 0, -1):
            at = max(1, len(places) * check // (helping.checks + 1))
            pages.insert(at, page(None, self._questions[0][1].task.check))
        return places, pages

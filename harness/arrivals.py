"""People who arrive, are dealt their questions and finish or leave, in a seeded simulation."""

from datetime import timedelta
from random import Random
from typing import NamedTuple

import numpy as np

from predictor.sense.questions import CHOOSE, Asked
from sense_study.survey.running.balancing import (
    STANDINGS,
    USABLE,
    WEIGHTS,
    Balancer,
    Helping,
    hold_after,
)

DROP_OUT = 0.3
MEDIAN_SECONDS = 330
HOLD = timedelta(minutes=30)
WEIGHT = dict(zip(STANDINGS, WEIGHTS, strict=True))


class Shape(NamedTuple):
    questions: dict[int, Asked]
    per_dimension: int
    finishers: int


PAPER = Shape({q: Asked(CHOOSE, "", 1, (str(q),), str(q // 4)) for q in range(44)}, 2, 281)


class Person(NamedTuple):
    questions: list[int]
    leaves_at: float
    finishes: bool


def spread(
    seed: int, gap: float, limit: str = "", balanced: bool = True, shape: Shape = PAPER
) -> int:
    """The widest gap in usable judgements between two items of a dimension, at the end.

    The `limit` is our "quota", which holds a leaver's place, or that of a "recruiter", which
    replaces a leaver at once.
    """
    rng, dealer = Random(seed), np.random.default_rng(seed)
    balancer, usable = Balancer(shape.questions), np.zeros(len(shape.questions))
    present: list[Person] = []
    now, finishers, finished = 0.0, 0, 0
    while finishers < shape.finishers:
        now += rng.expovariate(1 / gap)
        standing = [(person, _standing(person, now)) for person in present]
        present = [person for person, hold in standing if hold not in ("", USABLE)]
        for person, hold in standing:
            if hold == USABLE:
                usable[person.questions] += 1
                finished += 1
        taken = sum(limit == "quota" or now < person.leaves_at for person in present)
        if limit and finished + taken >= shape.finishers:
            continue
        load = usable.copy()
        for person, hold in standing:
            if hold not in ("", USABLE):
                load[person.questions] += WEIGHT[hold]
        load = load if balanced else dealer.random(len(load)) * 1e3
        questions, _ = balancer.deal(load, Helping(shape.per_dimension), dealer)
        finishes = rng.random() >= DROP_OUT
        stay = MEDIAN_SECONDS * rng.lognormvariate(0, 0.4) * (1 if finishes else rng.random())
        present.append(Person(questions, now + stay, finishes))
        finishers += finishes
    for person in present:
        usable[person.questions] += person.finishes
    return int(max(np.ptp(deck.judgements(usable)) for deck in balancer.decks.values()))


def _standing(person: Person, now: float) -> str:
    if person.finishes and now >= person.leaves_at:
        return USABLE
    return hold_after(timedelta(seconds=max(0, now - person.leaves_at)), HOLD)


def in_rounds(items: int, size: int, rounds: int) -> dict[int, Asked]:
    """Sets of one dimension. Each round shows every item once."""
    rng = np.random.default_rng(0)
    sets = np.concatenate([rng.permutation(items).reshape(-1, size) for _ in range(rounds)])
    return {q: Asked(CHOOSE, "", 1, tuple(map(str, words))) for q, words in enumerate(sets)}

"""People who arrive, are dealt their questions and finish or leave, in a seeded simulation."""

from collections import Counter
from datetime import timedelta
from random import Random
from typing import NamedTuple

from sense_study.survey.running.balancing import (
    USABLE,
    expected_completions,
    hold_after,
    least_loaded,
)

MODALITIES = [range(first, first + 4) for first in range(0, 44, 4)]
PER_MODALITY = 2
FINISHERS = 281
DROP_OUT = 0.3
MEDIAN_SECONDS = 330
HOLD = timedelta(minutes=30)


class Person(NamedTuple):
    questions: list[int]
    leaves_at: float
    finishes: bool


def spread(seed: int, gap: float, limit: str = "", balanced: bool = True) -> int:
    """The widest gap within any of the modalities, once 281 people have finished.

    The `limit` is our "quota", which holds a leaver's place, or that of a "recruiter", which
    replaces a leaver at once.
    """
    rng = Random(seed)
    usable: Counter[int] = Counter()
    present: list[Person] = []
    now, finishers, finished = 0.0, 0, 0
    while finishers < FINISHERS:
        now += rng.expovariate(1 / gap)
        standing = [(person, _standing(person, now)) for person in present]
        present = [person for person, hold in standing if hold not in ("", USABLE)]
        for person, hold in standing:
            if hold == USABLE:
                usable.update(person.questions)
                finished += 1
        taken = sum(limit == "quota" or now < person.leaves_at for person in present)
        if limit and finished + taken >= FINISHERS:
            continue
        counts = {USABLE: usable}
        for person, hold in standing:
            if hold not in ("", USABLE):
                counts.setdefault(hold, Counter()).update(person.questions)
        load = expected_completions(counts) if balanced else {}
        questions = [q for m in MODALITIES for q in least_loaded(m, load, PER_MODALITY, rng)]
        finishes = rng.random() >= DROP_OUT
        stay = MEDIAN_SECONDS * rng.lognormvariate(0, 0.4) * (1 if finishes else rng.random())
        present.append(Person(questions, now + stay, finishes))
        finishers += finishes
    usable.update(q for person in present if person.finishes for q in person.questions)
    return max(max(usable[q] for q in m) - min(usable[q] for q in m) for m in MODALITIES)


def _standing(person: Person, now: float) -> str:
    if person.finishes and now >= person.leaves_at:
        return USABLE
    return hold_after(timedelta(seconds=max(0, now - person.leaves_at)), HOLD)

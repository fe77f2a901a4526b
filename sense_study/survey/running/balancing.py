"""Which questions a newcomer gets, and in what order. No database, so it can be simulated."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from random import Random
from typing import NamedTuple

USABLE, ACTIVE, IDLE = "usable", "active", "idle"

# A page takes seconds, so someone silent for this long has most likely left. They keep their
# place in the quota, but newcomers start to cover their questions.
IDLE_AFTER = timedelta(seconds=90)

# Roughly the chance that a person in each standing ends as a usable completion.
WEIGHTS = {USABLE: 1.0, ACTIVE: 0.75, IDLE: 0.125}
NEAR_TIE = 0.7  # Less than one person at work.


class Page(NamedTuple):
    question: int | None  # None for an attention check
    order: tuple[int, ...]


def hold_after(silence: timedelta, limit: timedelta) -> str:
    """The standing of an unfinished person. Empty once their place is released."""
    if silence >= limit:
        return ""
    return IDLE if silence >= IDLE_AFTER else ACTIVE


def expected_completions(counts: Mapping[str, Mapping[int, int]]) -> dict[int, float]:
    """Each question's load, from its number of people in each standing."""
    load: dict[int, float] = defaultdict(float)
    for standing, weight in WEIGHTS.items():
        for question, people in counts.get(standing, {}).items():
            load[question] += weight * people
    return load


def least_loaded(
    questions: Iterable[int], load: Mapping[int, float], count: int, rng: Random
) -> list[int]:
    """Near-ties fall at random, so that no two questions always go together."""
    return sorted(questions, key=lambda q: load.get(q, 0) + NEAR_TIE * rng.random())[:count]


def deal(
    modalities: Mapping[str, Mapping[int, int]],
    load: Mapping[int, float],
    per_modality: int,
    rng: Random,
    checks: Sequence[int] = (),
) -> list[Page]:
    """One person's pages. `modalities` and `checks` give each question's number of options."""

    def page(question: int | None, options: int) -> Page:
        return Page(question, tuple(rng.sample(range(options), options)))

    pages = [
        page(question, options[question])
        for options in modalities.values()
        for question in least_loaded(options, load, per_modality, rng)
    ]
    rng.shuffle(pages)
    questions = len(pages)
    for check in range(len(checks), 0, -1):
        pages.insert(max(1, questions * check // (len(checks) + 1)), page(None, checks[check - 1]))
    return pages

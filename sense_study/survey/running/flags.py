"""Signs of careless answering, and the study's rules for excluding on them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from sense_study.survey.models import Study

# Question id (None for an attention check), order shown, picks, milliseconds.
Answer = tuple[int | None, str, int | None, int | None]


class Item(NamedTuple):
    """What one page asks."""

    prompt: str
    picks: int
    words: tuple[str, ...]
    modality: str = ""


# The instruction is in the question itself, which is the kind of check that Prolific accepts.
CHECK = Item(
    "This is an attention check. Please choose the words apple, river and window.",
    3,
    ("apple", "river", "window", "garden", "pencil", "carpet", "button"),
)
CHECK_PASSED = 0b111

SAME_POSITIONS_SHARE = 0.8
SAME_POSITIONS_MIN_PAGES = 5


def review(study: Study, answers: Iterable[Answer]) -> dict[str, Any]:
    """The flags and the exclusion for one person's answers, as Participant fields."""
    times, failed = [], 0
    patterns: Counter[tuple[int, ...]] = Counter()
    for question, order, picks, milliseconds in answers:
        if picks is None:
            continue
        if question is None:
            failed += picks != CHECK_PASSED
            continue
        if milliseconds is not None:
            times.append(milliseconds)
        if order:
            patterns[tuple(picks >> int(option) & 1 for option in order.split(","))] += 1
    speeding = bool(times) and bool(median(times) < study.speeding_ms)
    pages = patterns.total()
    same = (
        pages >= SAME_POSITIONS_MIN_PAGES and max(patterns.values()) / pages >= SAME_POSITIONS_SHARE
    )
    rules = {
        "speeding": speeding and study.exclude_speeders,
        "same positions": same and study.exclude_same_positions,
        "failed attention checks": too_many_failed(study, failed),
    }
    broken = ", ".join(name for name, applies in rules.items() if applies)
    return {
        "flag_speeding": speeding,
        "flag_same_positions": same,
        "failed_checks": failed,
        "excluded_reason": f"Rule: {broken}" if broken else "",
    }


def too_many_failed(study: Study, failed_checks: int) -> bool:
    limit = study.exclude_after_failed_checks
    return limit is not None and failed_checks >= max(limit, 1)

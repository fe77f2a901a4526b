"""Signs of careless answering, and the study's rules for excluding on them."""

from collections import Counter
from collections.abc import Iterable
from statistics import median
from typing import Any

from sense_study.survey.models import Study
from sense_study.survey.models.participant import Answer, options_in

SAME_POSITIONS_SHARE = 0.8
SAME_POSITIONS_MIN_PAGES = 5


def review(study: Study, answers: Iterable[Answer]) -> dict[str, Any]:
    """The flags and the exclusion for one person's answers, as Participant fields."""
    task, times, failed = study.stimuli.task, [], 0
    patterns: Counter[tuple[int, ...]] = Counter()
    for question, order, picks, milliseconds in answers:
        if question is None:
            failed += picks != task.passing
            continue
        if milliseconds is not None:
            times.append(milliseconds)
        if order:
            patterns[tuple(task.unpack(picks, options_in(order)))] += 1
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

"""Signs of careless answering, and the study's rules for excluding on them."""

from collections import Counter
from collections.abc import Iterable
from statistics import median
from typing import Any

from django.db.models import Count

from predictor.models import StimulusSet
from sense_study.survey.models import Study
from sense_study.survey.models.participant import Answer, options_in

MOST_SPEEDING_MS = 1500


def speeding_limit(stimuli: StimulusSet) -> int:
    """Half a second, and a tenth for each option to read and each control to set."""
    sizes = stimuli.questions.annotate(size=Count("options")).order_by("size", "picks")
    options, picks = sizes.values_list("size", "picks").first() or (1, 1)
    return min(MOST_SPEEDING_MS, 500 + 100 * (options + stimuli.task.presses(picks)))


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
        if order or not task.relative:  # An imported rating has no order, and needs none.
            patterns[tuple(task.unpack(picks, options_in(order or "0")))] += 1
    speeding = bool(times) and bool(median(times) < study.speeding_ms)
    same = task.same_positions(patterns)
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

"""A design's balance, laid out as a table and as dot plots that a template draws in SVG."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil, isfinite
from statistics import fmean
from typing import Any

from predictor.sense.grouping import grouped
from predictor.sense.questions.design import Row
from predictor.sense.selection.balance import ENDINGS, LENGTH, Check, matched_set, set_label, sides
from predictor.sense.selection.constraints import COVARIATES

GAPS = (LENGTH, *COVARIATES.values(), ENDINGS)
"""The checks that get a column and a plot. The others are listed only where they fail."""

LEFT, RIGHT, ROW = 130, 320, 20


def measurable(rows: Sequence[Row]) -> list[Row]:
    """Without a file's variables that have the name of a measure, and hold something else."""
    unfit = {
        name
        for name in (*COVARIATES, "resemblance", "other_rank")
        if not all(isinstance(row.get(name), int | float) for row in rows)
    }
    forms = {(row["question"], row.get("form")) for row in rows}
    if len(forms) > len(dict(forms)) or not all(isinstance(form, str) for _, form in forms):
        unfit.add("form")
    return [{name: row[name] for name in row.keys() - unfit} for row in rows]


def summarise(rows: Sequence[Row], found: Mapping[tuple[str, str], list[Check]]) -> dict[str, Any]:
    sets: list[dict[str, Any]] = [
        {
            "name": set_label(*key),
            "y": ROW * number + ROW // 2,
            "ratings": [fmean(side) for side in sides(words, "rating")],
            "gaps": [check for check in found[key] if check.check in GAPS],
            "failed": [c for c in found[key] if c.check not in GAPS and not c.met],
        }
        for number, (key, words) in enumerate(grouped(rows, matched_set).items())
    ]
    columns = [name for name in GAPS if all(name in (c.check for c in s["gaps"]) for s in sets)]
    for each in sets:
        each["gaps"] = [check for check in each["gaps"] if check.check in columns]
    checks = [check for each in found.values() for check in each]
    return {
        "sets": sets,
        "columns": columns,
        "unmeasured": [name for name in GAPS if name not in columns],
        "checks": len(checks),
        "failed": sum(not check.met for check in checks),
        "frame": {"left": LEFT, "right": RIGHT, "bottom": ROW * len(sets)},
        "plots": [_rating_plot(sets), *(_gap_plot(sets, at) for at in range(len(columns)))],
    }


def _rating_plot(sets: list[dict[str, Any]]) -> dict[str, Any]:
    means = [mean for each in sets for mean in each["ratings"]]
    low, high = min(0, *means), max(1, *means)
    x = _scale(low, high)
    return {
        "title": "Mean rating",
        "legend": "● targets, ▲ distractors",
        "ticks": [(x(value), f"{value:.2g}") for value in (low, (low + high) / 2, high)],
        "pairs": [(*map(x, each["ratings"]), each["y"]) for each in sets],
    }


def _gap_plot(sets: list[dict[str, Any]], column: int) -> dict[str, Any]:
    checks: list[Check] = [each["gaps"][column] for each in sets]
    largest = max(max(2 * c.limit, abs(c.value) if isfinite(c.value) else 0) for c in checks)
    reach = ceil(round(largest * 10, 6)) / 10
    x = _scale(-reach, reach)
    return {
        "title": checks[0].check,
        "legend": checks[0].measure.capitalize(),
        "ticks": [(x(value), f"{value:g}") for value in (-reach, 0, reach)],
        "dots": [
            (x(c.value), each["y"], c.met, x(-c.limit), x(c.limit))
            for c, each in zip(checks, sets, strict=True)
        ],
    }


def _scale(low: float, high: float) -> Callable[[float], int]:
    return lambda value: round(LEFT + (RIGHT - LEFT) * min(max((value - low) / (high - low), 0), 1))

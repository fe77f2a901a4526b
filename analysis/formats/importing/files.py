"""From whichever files were given to what they would add."""

from collections.abc import Callable
from typing import Any

from analysis.formats.importing.contents import Import
from analysis.formats.importing.designs import add_ngram_ratings
from analysis.formats.importing.plan import plan_import
from analysis.formats.importing.trials import plan_trials
from analysis.formats.qualtrics.rows import Hints
from analysis.formats.trials.roles import Told
from predictor.sense.errors import SenseError
from predictor.sense.progress import Progress


def plan_files(
    slug: str, file: Callable[[str], Any], hints: Hints, told: Told, progress: Progress
) -> Import:
    """`file` gives an option's file, or None."""
    if trials := file("trials"):
        if file("responses"):
            raise SenseError("Import one file of answers at a time.", "trials", "responses")
        items, design = file("items"), file("design")
        plan = plan_trials(slug, trials, told, items, design, progress, hints.language)
        add_ngram_ratings(plan, file("ngram_ratings"))
    elif any(told) or file("items"):
        raise SenseError("A scale, a dimension and items describe a table of trials.", "trials")
    else:
        design, responses, ngrams = map(file, ("design", "responses", "ngram_ratings"))
        plan = plan_import(slug, design, responses, ngrams, hints, progress)
    plan.media = file("media")
    if plan.media and plan.study:
        raise SenseError(f"The study {slug!r} exists. Add sounds and pictures on its own page.")
    return plan

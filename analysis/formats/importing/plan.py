"""An import of responses from Qualtrics, into a new study or one that exists."""

from collections import Counter
from pathlib import Path

from analysis.formats.design_file import with_prompts
from analysis.formats.importing.contents import Import
from analysis.formats.importing.designs import add_ngram_ratings, plan_design
from analysis.formats.importing.newcomers import newcomers
from analysis.formats.qualtrics.layout import Numbered, full_set, numbered
from analysis.formats.qualtrics.response_file import NO_HINTS, Hints, Response, read_responses
from predictor.sense.progress import Progress, silent
from predictor.sense.questions.design import task_of


def plan_import(
    slug: str,
    design: Path | None = None,
    responses: Path | None = None,
    ngram_ratings: Path | None = None,
    hints: Hints = NO_HINTS,
    progress: Progress = silent,
) -> Import:
    """Read and check the files. A study that exists needs no design, and refuses another."""
    plan = plan_design(slug, design)
    add_ngram_ratings(plan, ngram_ratings)
    if responses:
        # Columns may be known by the usual wording, though the design has none.
        items = numbered(with_prompts(plan.design), task_of(plan.design))
        plan.found = read_responses(responses, items, hints, progress)
        if plan.study is None:
            plan.per_modality = _usual_share(plan.found.responses, items) or plan.per_modality
            answers = (answer for response in plan.found.responses for answer in response.answers)
            if plan.found.in_order and not all(answer.order for answer in answers):
                plan.provenance["imported"]["trial_order"] = "known"
        expected = full_set(items, plan.per_modality)
        for response in plan.found.responses:
            if response.fields["finished"] is None:
                response.fields["finished"] = len(response.answers) >= expected
        plan.new = newcomers(plan.study, plan.found.responses, responses.name)
        plan.notes += plan.found.notes
    plan.settle_prompts()
    return plan


def _usual_share(responses: list[Response], items: list[Numbered]) -> int | None:
    """How many of a modality's questions a finisher most often answered."""
    shares = Counter(
        max(Counter(items[answer.question].asked.modality for answer in response.answers).values())
        for response in responses
        if response.answers and response.fields["finished"] is not False
    )
    return max(shares, key=lambda share: (shares[share], share), default=None)

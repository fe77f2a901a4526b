"""An import of a design and its responses, into a new study or one that exists."""

from collections import Counter
from pathlib import Path

from analysis.formats.design_file import with_prompts
from analysis.formats.importing.contents import Import
from analysis.formats.importing.designs import add_ngram_ratings, plan_design
from analysis.formats.importing.newcomers import newcomers
from analysis.formats.qualtrics.layout import numbered
from analysis.formats.qualtrics.response_file import (
    NO_HINTS,
    Found,
    Hints,
    Response,
    read_responses,
)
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
        add_people(plan, read_responses(responses, items, hints, progress))
    settle_prompts(plan)
    return plan


def add_people(plan: Import, found: Found) -> None:
    """Their answers also say how a new study was run."""
    dimensions = plan.design.drop_duplicates("question")["modality"].tolist()
    if plan.study is None:
        plan.per_modality = _usual_share(found.responses, dimensions) or plan.per_modality
        answers = (answer for response in found.responses for answer in response.answers)
        if found.in_order and not all(answer.order for answer in answers):
            plan.provenance["imported"]["trial_order"] = "known"
    for response in found.responses:
        if response.fields["finished"] is None:
            response.fields["finished"] = len(response.answers) >= plan.pages
    plan.found, plan.new = found, newcomers(plan.study, found.responses, found.file)
    plan.notes += found.notes


def settle_prompts(plan: Import) -> None:
    """A draft needs a wording, but none may be made up for what people have answered."""
    real = any(new.fields["kind"] == "imported" for new in plan.new)
    if not (plan.study or real) and (unasked := plan.design["prompt"] == "").any():
        plan.design = with_prompts(plan.design)
        example = plan.design["prompt"][unasked].iloc[0]
        plan.notes.append(f"Questions without a prompt were given one, such as: {example}")


def _usual_share(responses: list[Response], dimensions: list[str]) -> int | None:
    """How many of a dimension's questions a finisher most often answered."""
    shares = Counter(
        max(Counter(dimensions[at] for at in {a.question for a in response.answers}).values())
        for response in responses
        if response.answers and response.fields["finished"] is not False
    )
    return max(shares, key=lambda share: (shares[share], share), default=None)

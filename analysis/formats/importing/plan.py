"""An import of a design and its responses, into a new study or one that exists."""

from collections import Counter

from analysis.formats.design_file import with_prompts
from analysis.formats.found import Found, Response
from analysis.formats.importing.contents import Import
from analysis.formats.importing.designs import add_ngram_ratings, plan_design
from analysis.formats.importing.languages import note_offensive, take_language, weigh_languages
from analysis.formats.importing.newcomers import newcomers
from analysis.formats.qualtrics.layout import numbered
from analysis.formats.qualtrics.response_file import read_responses
from analysis.formats.qualtrics.rows import NO_HINTS, Hints
from predictor.sense.files.roles import File
from predictor.sense.progress import Progress, silent
from predictor.sense.questions.design import picks_in, task_of
from predictor.sense.words.recognising import english_doubted
from sense_study.survey.language import speaking
from sense_study.survey.studies.usual_prompts import translated_prompts


def plan_import(
    slug: str,
    design: File | None = None,
    responses: File | None = None,
    ngram_ratings: File | None = None,
    hints: Hints = NO_HINTS,
    progress: Progress = silent,
) -> Import:
    """Read and check the files. A study that exists needs no design, and refuses another."""
    plan = plan_design(slug, design)
    take_language(plan, hints.language)
    add_ngram_ratings(plan, ngram_ratings)
    if responses:
        # Columns may be known by the usual wording, though the design has none.
        items = numbered(with_prompts(plan.design), task_of(plan.design))
        with speaking(plan.study or plan.language or "en"):
            found = read_responses(responses, items, hints, progress)
        add_people(plan, found)
    settle_wording(plan)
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
    plan.found, plan.new = found, newcomers(plan.study, found.responses, found.reading.file)
    weigh_languages(plan, found.languages)


def settle_wording(plan: Import) -> None:
    """A draft needs a wording, but none may be made up or changed for what people have answered."""
    if plan.study:
        return
    if not plan.language:
        plan.notes += english_doubted(plan.design["word"].unique().tolist())
    if "design_sha256" in plan.provenance["imported"]:
        note_offensive(plan)
    if any(new.fields["kind"] == "imported" for new in plan.new):
        plan.prompts_in, plan.settings["title"] = [], plan.slug
    elif (unasked := plan.design["prompt"] == "").any():
        design = plan.design = with_prompts(plan.design)
        first = design[unasked].iloc[0]
        asked = [(first["modality"], picks_in(design)[first["question"]])]
        example = translated_prompts(task_of(design), asked, "en", plan.language or "en")
        plan.notes.append(
            f"Questions without a prompt were given one, such as: {example[first['prompt']]}"
        )


def _usual_share(responses: list[Response], dimensions: list[str]) -> int | None:
    """How many of a dimension's questions a finisher most often answered."""
    shares = Counter(
        max(Counter(dimensions[at] for at in {a.question for a in response.answers}).values())
        for response in responses
        if response.answers and response.fields["finished"] is not False
    )
    return max(shares, key=lambda share: (shares[share], share), default=None)

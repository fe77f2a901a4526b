"""A study's Stimuli tab: its balance, its questions and the veto."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from predictor.sense.grouping import grouped
from predictor.sense.modalities import label
from predictor.sense.questions.design import Row, is_target
from predictor.sense.selection.balance import balance, matched_set, set_label
from predictor.stimuli import design_rows
from sense_study.survey import work
from sense_study.survey.admin.stimuli.summary import summarise
from sense_study.survey.admin.tabs import Access, paged, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.lifecycle import why_no_veto

QUESTIONS_PER_PAGE = 60


@study_view()
def review(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    if request.method == "POST":
        return _start_veto(request, access)
    rows = design_rows(study.stimuli)
    questions = list(grouped(rows, lambda row: row["question"]).values())
    shown = paged(request, questions, QUESTIONS_PER_PAGE)
    refusal = why_no_veto(study)
    return access.tab(
        "stimuli",
        "stimuli/review",
        "Stimuli",
        provenance=study.stimuli.provenance,
        words=len({row["word"] for row in rows}),
        questions=shown,
        sections=_sections(shown),
        summary=summarise(rows, balance(rows)),
        why_no_veto=refusal,
        can_veto=access.can_edit and not refusal,
    )


def _sections(questions: Sequence[list[Row]]) -> dict[str, list[list[Row]]]:
    """Questions under their modality's name, each word with the name of the one it is high on."""
    for rows in questions:
        for row in rows:
            row |= {"other": label(row.get("other_modality", "")), "is_target": is_target(row)}
    return grouped(questions, lambda rows: set_label(*matched_set(rows[0])))


def _start_veto(request: HttpRequest, access: Access) -> HttpResponse:
    study = access.study
    own = {row["word"] for row in design_rows(study.stimuli)}
    words = [word for word in request.POST.getlist("word") if word in own]
    if problem := why_no_veto(study) or ("" if words else "Tick the words to replace first."):
        messages.error(request, problem)
        return redirect("stimuli:review", study.slug)
    title = f"Replace words in {study.slug}"
    lane = work.lane_for(study.stimuli.provenance["pool"]["name"])
    return access.start(work.veto, title, {"study_id": study.pk, "words": words}, lane=lane)

"""A study's Stimuli tab: its balance, its questions and the veto."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from predictor.admin.page import page, researcher
from predictor.jobs import enqueue
from predictor.sense.modalities import label
from predictor.sense.selection.balance import Row, balance, grouped, matched_set, set_label
from predictor.stimuli import design_rows
from sense_study.survey import work
from sense_study.survey.admin.stimuli.summary import summarise
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Role, require, study_for
from sense_study.survey.studies.designing import lane_for
from sense_study.survey.studies.vetoes import why_no_veto

QUESTIONS_PER_PAGE = 60


@researcher
def review(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug)
    if request.method == "POST":
        require(study, Role.EDITOR)
        return _start_veto(request, study)
    rows = design_rows(study.stimuli)
    questions = list(grouped(rows, lambda row: row["question"]).values())
    shown = Paginator(questions, QUESTIONS_PER_PAGE).get_page(request.GET.get("page"))
    refusal = why_no_veto(study)
    return page(
        request,
        "admin/stimuli/review.html",
        "Stimuli",
        study=study,
        tab="stimuli",
        provenance=study.stimuli.provenance,
        words=len({row["word"] for row in rows}),
        questions=shown,
        sections=_sections(shown),
        summary=summarise(rows, balance(rows)),
        why_no_veto=refusal,
        can_veto=study.can_edit and not refusal,
    )


def _sections(questions: Sequence[list[Row]]) -> dict[str, list[list[Row]]]:
    """Questions under their modality's name, each word with the name of the one it is high on."""
    sections: dict[str, list[list[Row]]] = {}
    for rows in questions:
        named: list[Row] = [{**row, "other": label(row.get("other_modality", ""))} for row in rows]
        sections.setdefault(set_label(*matched_set(rows[0])), []).append(named)
    return sections


def _start_veto(request: HttpRequest, study: Study) -> HttpResponse:
    own = {row["word"] for row in design_rows(study.stimuli)}
    words = [word for word in request.POST.getlist("word") if word in own]
    if problem := why_no_veto(study) or ("" if words else "Tick the words to replace first."):
        messages.error(request, problem)
        return redirect("stimuli:review", study.slug)
    job = enqueue(
        work.veto,
        f"Replace words in {study.slug}",
        {"study_id": study.pk, "words": words},
        owner=request.user,
        scope=study.job_scope,
        lane=lane_for(study.stimuli.provenance["pool"]["name"]),
    )
    return redirect(job)

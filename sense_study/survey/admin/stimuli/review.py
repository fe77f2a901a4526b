"""A study's Stimuli tab: its balance, its questions and the veto."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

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
        return _turn_or_veto(request, access)
    rows = design_rows(study.stimuli)
    questions = list(grouped(rows, lambda row: row["question"]).values())
    shown = paged(request, questions, QUESTIONS_PER_PAGE)
    refusal = why_no_veto(study)
    ticked = _own(rows, request.session.get(_ticks(study), []))
    here = {row["word"] for question in shown for row in question}
    return access.tab(
        "stimuli",
        "stimuli/review",
        "Stimuli",
        provenance=study.stimuli.provenance,
        words=len({row["word"] for row in rows}),
        questions=shown,
        sections=_sections(shown),
        summary=summarise(rows, balance(rows)),
        ticked=ticked,
        ticked_elsewhere=[word for word in ticked if word not in here],
        why_no_veto=refusal,
        can_veto=access.can_edit and not refusal,
    )


def _sections(questions: Sequence[list[Row]]) -> dict[str, list[list[Row]]]:
    """Questions under their modality's name, each word with the name of the one it is high on."""
    for rows in questions:
        for row in rows:
            row |= {"other": label(row.get("other_modality", "")), "is_target": is_target(row)}
    return grouped(questions, lambda rows: set_label(*matched_set(rows[0])))


def _ticks(study: Study) -> str:
    """The session's key. Ticks wait there through other pages, and through a veto that fails."""
    return f"ticks:{study.stimuli_id}"


def _own(rows: Sequence[Row], words: Sequence[str]) -> list[str]:
    own = {row["word"] for row in rows}
    return [word for word in dict.fromkeys(words) if word in own]


def _turn_or_veto(request: HttpRequest, access: Access) -> HttpResponse:
    study = access.study
    words = _own(design_rows(study.stimuli), request.POST.getlist("word"))
    request.session[_ticks(study)] = words
    if page := request.POST.get("page"):
        tab = reverse("stimuli:review", args=[study.slug], query={"page": page})
        return redirect(f"{tab}#questions")
    if problem := why_no_veto(study) or ("" if words else "Tick the words to replace first."):
        messages.error(request, problem)
        return redirect("stimuli:review", study.slug)
    title = f"Replace words in {study.slug}"
    lane = work.lane_for(study.stimuli.provenance["pool"]["name"])
    return access.start(work.veto, title, {"study_id": study.pk, "words": words}, lane=lane)

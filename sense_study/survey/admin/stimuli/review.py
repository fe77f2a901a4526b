"""A study's Stimuli tab: its balance, its words, its questions and the veto."""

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
from sense_study.survey.admin.stimuli.doubts import by_doubt
from sense_study.survey.admin.stimuli.summary import summarise
from sense_study.survey.admin.tabs import Access, paged, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.lifecycle import why_no_veto

QUESTIONS_PER_PAGE = 60
WORDS_PER_PAGE = 1500


@study_view()
def review(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    if request.method == "POST":
        return _turn_or_veto(request, access)
    rows = design_rows(study.stimuli)
    words = [row | {"asked": set_label(*matched_set(row))} for row in by_doubt(rows)]
    shown = paged(request, words, WORDS_PER_PAGE)
    ticked = set(request.session.get(_ticks(study), []))
    elsewhere = ticked - {row["word"] for row in shown}
    refusal = why_no_veto(study)
    return access.tab(
        "stimuli",
        "stimuli/review",
        "Stimuli",
        provenance=study.stimuli.provenance,
        questions=len({row["question"] for row in rows}),
        words=shown,
        measured=any("resemblance" in row for row in rows),
        summary=summarise(rows, balance(rows)),
        ticked=ticked,
        ticked_elsewhere=[row for row in words if row["word"] in elsewhere],
        why_no_veto=refusal,
        can_veto=access.can_edit and not refusal,
    )


@study_view()
def questions(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    each = grouped(design_rows(study.stimuli), lambda row: row["question"])
    shown = paged(request, list(each.values()), QUESTIONS_PER_PAGE)
    return access.tab(
        "stimuli", "stimuli/questions", "Questions", questions=shown, sections=_sections(shown)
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


def _turn_or_veto(request: HttpRequest, access: Access) -> HttpResponse:
    study = access.study
    own = {row["word"] for row in design_rows(study.stimuli)}
    words = [word for word in request.POST.getlist("word") if word in own]
    request.session[_ticks(study)] = words
    if "questions" in request.POST:
        return redirect("stimuli:questions", study.slug)
    if page := request.POST.get("page"):
        tab = reverse("stimuli:review", args=[study.slug], query={"page": page})
        return redirect(f"{tab}#words")
    if problem := why_no_veto(study) or ("" if words else "Tick the words to replace first."):
        messages.error(request, problem)
        return redirect("stimuli:review", study.slug)
    title = f"Replace words in {study.slug}"
    lane = work.lane_for(study.stimuli.provenance["pool"]["name"])
    return access.start(work.veto, title, {"study_id": study.pk, "words": words}, lane=lane)

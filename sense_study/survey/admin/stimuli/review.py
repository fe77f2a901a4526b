"""A study's Stimuli tab: its prompts, its balance, its words and the veto."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from predictor.models import Option, StimulusSet
from predictor.sense.nonces.verdicts import unchecked_note
from predictor.sense.questions.design import Row
from predictor.sense.selection.balance import balance, matched_set, set_label
from predictor.sense.words.languages import language_of
from predictor.stimuli import design_rows
from sense_study.survey import work
from sense_study.survey.admin.stimuli.doubts import by_doubt
from sense_study.survey.admin.stimuli.listing import item_table
from sense_study.survey.admin.stimuli.summary import measurable, summarise
from sense_study.survey.admin.tabs import Access, paged, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.lifecycle import why_no_veto
from sense_study.survey.studies.prompts import guessed_prompts, prompts_of, why_fixed

PROMPTS_SHOWN = 12
MOST_MEASURED = 12_000
"""Options. The search for near twins grows with their square."""
WORDS_PER_PAGE = 1500


@study_view()
def review(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    if request.method == "POST":
        return _turn_or_veto(request, access)
    stimuli = study.stimuli
    rows = measurable(design_rows(stimuli)) if _has_balance(stimuli) else []
    if rows:
        words = [row | {"asked": set_label(*matched_set(row))} for row in by_doubt(rows)]
        listed = _words(access, words) | {"summary": summarise(rows, balance(rows))}
    elif "pool" in stimuli.provenance:
        own = stimuli.items.order_by("word").values_list("word", "variables")
        listed = _words(access, by_doubt([known | {"word": word} for word, known in own]))
    else:
        listed = item_table(request, stimuli)
    prompts = prompts_of(stimuli)
    return access.tab(
        "stimuli",
        "stimuli/review",
        "Stimuli",
        provenance=stimuli.provenance,
        language=language_of(stimuli.provenance),
        unchecked=unchecked_note(stimuli.provenance.get("pool", {})),
        questions=sum(prompt.questions for prompt in prompts),
        item_count=stimuli.items.count(),
        prompts=prompts[:PROMPTS_SHOWN],
        more_prompts=len(prompts[PROMPTS_SHOWN:]),
        guessed=guessed_prompts(study, prompts),
        can_reword=access.can_edit and not why_fixed(study),
        **listed,
    )


def _has_balance(stimuli: StimulusSet) -> bool:
    """Whether each question sets rated targets against rated distractors, and they are few."""
    options = Option.objects.filter(question__stimuli=stimuli)
    if "preset" in stimuli.provenance:
        return True
    rows = list(options.values_list("question", "role", "rating")[: MOST_MEASURED + 1])
    sides = {(question, role) for question, role, _ in rows}
    rated = all(role and rating is not None for _, role, rating in rows)
    return rated and len(rows) <= MOST_MEASURED and len(sides) == 2 * len(dict(sides))


def _words(access: Access, words: list[Row]) -> dict[str, Any]:
    shown = paged(access.request, words, WORDS_PER_PAGE)
    ticked = set(access.request.session.get(_ticks(access.study), []))
    elsewhere = ticked - {row["word"] for row in shown}
    refusal = why_no_veto(access.study)
    return {
        "words": shown,
        "measured": any("resemblance" in row for row in words),
        "ticked": ticked,
        "ticked_elsewhere": [row for row in words if row["word"] in elsewhere],
        "why_no_veto": refusal,
        "can_veto": access.can_edit and not refusal,
    }


def _ticks(study: Study) -> str:
    """The session's key. Ticks wait there through other pages, and through a veto that fails."""
    return f"ticks:{study.stimuli_id}"


def _turn_or_veto(request: HttpRequest, access: Access) -> HttpResponse:
    study = access.study
    own = set(study.stimuli.items.values_list("word", flat=True))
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

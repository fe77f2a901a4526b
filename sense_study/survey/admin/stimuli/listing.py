"""Any study's questions and items, a page at a time."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse

from predictor.media.presenting import presented
from predictor.models import Option, Question, StimulusSet
from predictor.sense.grouping import grouped
from predictor.sense.modalities import label
from predictor.sense.questions.design import Row, is_target
from predictor.sense.selection.balance import set_label
from sense_study.survey.admin.tabs import Access, paged, study_view
from sense_study.survey.models import Study

QUESTIONS_PER_PAGE = 60
ITEMS_PER_PAGE = 100


@study_view()
def questions(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    shown = paged(request, study.stimuli.questions.all(), QUESTIONS_PER_PAGE)
    each = _rows(study.stimuli, list(shown))
    return access.tab(
        "stimuli",
        "stimuli/questions",
        "Questions",
        questions=shown,
        sections=grouped(each, lambda rows: set_label(rows[0]["modality"], rows[0]["form"])),
        detailed=any(row["role"] for rows in each for row in rows),
    )


def _rows(stimuli: StimulusSet, questions: Sequence[Question]) -> list[list[Row]]:
    """For each question, all that is known of each of its options."""
    options = grouped(
        Option.objects.filter(question__in=questions).values(), lambda row: row["question_id"]
    )
    words = {row["word"] for rows in options.values() for row in rows}
    own = dict(stimuli.items.filter(word__in=words).values_list("word", "variables"))
    media = presented(stimuli)

    def completed(question: Question, option: Row) -> Row:
        row = own.get(option["word"], {}) | option["details"] | option
        return row | {
            **{name: getattr(question, name) for name in ("modality", "prompt", "labels", "cue")},
            "question": question.tag,
            "form": (option["role"] and row.get("form")) or "",
            "other": label(str(row.get("other_modality") or "")),
            "is_target": is_target(option),
            "media": media.get(option["word"]),
            "cue_media": media.get(question.cue),
        }

    return [[completed(each, dict(option)) for option in options[each.pk]] for each in questions]


@study_view()
def items(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    return access.tab("stimuli", "stimuli/items", "Items", **item_table(request, study.stimuli))


def item_table(request: HttpRequest, stimuli: StimulusSet) -> dict[str, Any]:
    shown = paged(request, stimuli.items.order_by("word"), ITEMS_PER_PAGE)
    media = presented(stimuli)
    names = [name for name in stimuli.variables if any(name in item.variables for item in shown)]
    rows = [
        {
            "word": item.word,
            "media": media.get(item.word),
            "files": ", ".join(filter(None, [item.sound, item.picture])),
            "cells": [_cell(item.variables.get(name)) for name in names],
        }
        for item in shown
    ]
    return {"items": shown, "item_rows": rows, "variables": names, "has_media": bool(media)}


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.7g}" if isinstance(value, float) else str(value)

"""The question page. Rendering it would add a sixth to an answer's cost, so pages share a blank.

A blank depends on a question's shape alone, so a few serve any number of questions and pages.
"""

from functools import lru_cache
from html import escape
from secrets import token_hex
from typing import Any, NamedTuple

from django.http import HttpResponse

from predictor.media.presenting import Presented
from sense_study.survey.language import Wording, speaking
from sense_study.survey.pages import media, screens
from sense_study.survey.pages.respond import render
from sense_study.survey.pages.screens import Question
from sense_study.survey.pages.visit import Visit
from sense_study.survey.running.answers import begins_a_block

_MARK = token_hex(8)  # Random, so that no researcher's text can hold it.


class _Study(NamedTuple):
    """Not the `Content`, all of whose questions the cache would then keep alive."""

    slug: str
    title: str
    is_demo: bool
    instructions: str
    wording: Wording


def question_page(visit: Visit, now_ms: int, message: str = "") -> HttpResponse:
    fills: list[str] = []

    def gap(value: Any) -> Any:
        """What is empty stays so, since a template may ask."""
        if not value:
            return value
        fills.append(escape(str(value)))
        return f"{_MARK}{len(fills) - 1}{_MARK}"

    asked, shown = visit.question(), visit.at.content
    items = tuple(item and Presented._make(map(gap, item)) for item in asked.items)
    prompt, labels = gap(asked.prompt), tuple(map(gap, asked.labels))
    blank = Question(asked.task, prompt, asked.picks, labels, items, asked.language)
    place = tuple((name, gap(value)) for name, value in _place(visit, now_ms, 0).items())
    ahead = tuple(map(gap, media.on_page(visit.at, visit.at.answered + 1)))
    study = _Study(shown.slug, shown.title, shown.is_demo, shown.instructions, shown.wording)
    parts = list(_blank(study, blank, place, ahead, message, visit.preview))
    parts[1::2] = [fills[int(number)] for number in parts[1::2]]
    return HttpResponse("".join(parts))


def asked_again(visit: Visit, now_ms: int, spent: int, **context: Any) -> HttpResponse:
    """After a try that did not count, which took `spent` milliseconds."""
    asked = visit.question()
    with speaking(visit.at.content):
        context |= screens.question(asked) | _place(visit, now_ms, spent)
    return visit.show(f"tasks/{asked.task.name}", **context)


def _place(visit: Visit, now_ms: int, spent: int) -> dict[str, Any]:
    at = visit.at
    progress = {"answered": at.answered, "number": at.answered + 1, "pages": at.pages}
    progress["new_block"] = begins_a_block(at)
    return progress | {"home": visit.home, "shown": now_ms - spent, "spent": spent}


@lru_cache(maxsize=1024)
def _blank(
    study: _Study, asked: Question, place: tuple, ahead: tuple, message: str, preview: bool
) -> tuple[str, ...]:
    """Its arguments are all that it shows, so it cannot go stale."""
    with speaking(study):
        context = screens.question(asked) | dict(place)
    context |= {"study": study, "ahead": ahead, "message": message, "preview": preview}
    return tuple(render(f"tasks/{asked.task.name}", **context).split(_MARK))

"""The question page. Rendering it would add a sixth to an answer's cost, so pages share a blank."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from secrets import token_hex

from django.http import HttpResponse

from predictor.sense.questions import Asked
from sense_study.survey.pages import screens
from sense_study.survey.pages.respond import render
from sense_study.survey.pages.visit import Visit
from sense_study.survey.running.content import Content

_MARK = token_hex(8)  # Random, so that no researcher's text can hold it.


def question_page(
    visit: Visit, now_ms: int, message: str, spent: int = 0, marks: Sequence[int] = ()
) -> HttpResponse:
    """`spent` is the time already taken by a try that was no whole answer."""
    at, asked = visit.at, visit.at.asked()
    fills = {"home": visit.home, "shown": str(now_ms - spent), "spent": str(spent)}
    fills |= {str(place): word for place, word in enumerate(asked.words)}
    blank = asked._replace(words=tuple(map(_gap, range(len(asked.words)))))
    place = at.answered, at.pages, tuple(marks)
    parts = _blank(at.content, blank, place, message, visit.preview).split(_MARK)
    parts[1::2] = [escape(fills[name]) for name in parts[1::2]]
    return HttpResponse("".join(parts))


@lru_cache(maxsize=4096)
def _blank(study: Content, asked: Asked, place: tuple, message: str, preview: bool) -> str:
    """Its arguments are all that it shows, so it cannot go stale."""
    context = screens.question(asked, *place) | {n: _gap(n) for n in ("home", "shown", "spent")}
    context |= {"study": study, "message": message, "preview": preview}
    return render(f"tasks/{asked.task.name}", **context)


def _gap(name: object) -> str:
    return f"{_MARK}{name}{_MARK}"

"""The question page. Rendering is the dearest part of an answer, so pages share a blank."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from secrets import token_hex
from typing import NamedTuple

from django.http import HttpResponse

from sense_study.survey.pages import screens
from sense_study.survey.pages.respond import render
from sense_study.survey.pages.visit import Visit
from sense_study.survey.running.flags import Item

_MARK = token_hex(8)  # Random, so that no researcher's text can hold it.


class _Study(NamedTuple):
    slug: str
    title: str
    is_demo: bool
    instructions: str


def question_page(
    visit: Visit, now_ms: int, spent: int = 0, chosen: Sequence[int] = (), message: str = ""
) -> HttpResponse:
    """`spent` is the time already taken by a try with the wrong number of words."""
    at, item = visit.at, visit.at.item()
    fills = {"home": visit.home, "shown": str(now_ms - spent), "spent": str(spent)}
    fills |= {str(place): word for place, word in enumerate(item.words)}
    parts = _blank(
        _Study(at.slug, at.title, at.is_demo, at.instructions),
        item._replace(words=tuple(_gap(place) for place in range(len(item.words)))),
        *(at.answered, at.pages, tuple(chosen), message, visit.preview),
    ).split(_MARK)
    parts[1::2] = [escape(fills[name]) for name in parts[1::2]]
    return HttpResponse("".join(parts))


@lru_cache(maxsize=4096)
def _blank(
    study: _Study,
    item: Item,
    answered: int,
    pages: int,
    chosen: tuple[int, ...],
    message: str,
    preview: bool,
) -> str:
    """Its arguments are all that it shows, so it cannot go stale."""
    gaps = {name: _gap(name) for name in ("home", "shown", "spent")}
    context = screens.question(item, answered, pages, chosen) | gaps
    return render("question", **context, study=study, message=message, preview=preview)


def _gap(name: object) -> str:
    return f"{_MARK}{name}{_MARK}"

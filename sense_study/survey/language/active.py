"""Saying a text in a study's language, or in the researcher's own words."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from typing import Protocol

from django.utils import dateformat, formats, translation

from predictor.sense.questions import Asked, Task
from predictor.sense.texts import Text, filled
from sense_study.survey.language.codes import direction, plural_forms, primary
from sense_study.survey.language.texts import TEXTS


@dataclass(frozen=True)
class Wording:
    """All that decides what a study's pages say, so it can be a cache's key."""

    language: str = "en"
    rewordings: frozenset[tuple[str, str]] = frozenset()

    @cached_property
    def own(self) -> dict[str, str]:
        return dict(self.rewordings)

    @property
    def direction(self) -> str:
        return direction(self.language)


class Worded(Protocol):
    @property
    def wording(self) -> Wording: ...


_active = ContextVar("wording", default=Wording())  # noqa: B039 (it is frozen)


@contextmanager
def speaking(study: Worded | Wording | str | None) -> Iterator[Wording]:
    """Make a study's language and rewordings active in this thread.

    It also takes a language's code. With None, whatever is active stays so.
    """
    if study is None:
        study = _active.get()
    elif isinstance(study, str):
        study = Wording(study)
    wording = study if isinstance(study, Wording) else study.wording
    # Django is slow to switch, and English needs no switch from its default.
    same = wording.language == _active.get().language
    before = _active.set(wording)
    try:
        with nullcontext() if same else translation.override(wording.language):
            yield wording
    finally:
        _active.reset(before)


def slot(text: Text, language: str, count: int) -> str:
    """The name of a rewording. A plural form is named by the lowest count that takes it."""
    if not text.plural:
        return text.key
    forms = plural_forms(language)
    return f"{text.key}#{next((form for form in forms if count in form), forms[-1])[0]}"


def usual(text: Text, count: int = 1) -> str:
    """The catalogue's wording in the active language."""
    return _translated(_active.get().language, text, count)


@lru_cache(maxsize=4096)
def _translated(language: str, text: Text, count: int) -> str:
    if text.plural:
        return translation.npgettext(text.key, text.english, text.plural, count)
    return translation.pgettext(text.key, text.english)


def say(text: Text | str, count: int = 1, **values: object) -> str:
    """A text, or the one with that key, as plain text."""
    text, wording = TEXTS[text] if isinstance(text, str) else text, _active.get()
    own = wording.own.get(slot(text, wording.language, count))
    return filled(own or usual(text, count), values | {"count": count})


def check_of(task: Task, study: Worded | Wording | str) -> Asked:
    """The attention check as the study's participants meet it."""
    with speaking(study):
        return task.check_in(say)


def written_date(day: date) -> str:
    """In figures, if Django does not know the active language's months."""
    language = _active.get().language
    if primary(language) == "en":
        return dateformat.format(day, "j F Y")
    if not formats.get_format_modules(language):
        return dateformat.format(day, "Y-m-d")
    written = formats.date_format(day)
    # Django's Italian months have a capital, which Italian does not give them.
    return written.lower().lstrip("0") if primary(language) == "it" else written

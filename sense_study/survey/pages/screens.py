"""What goes on each screen, for the live pages and for the ethics packet alike."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from predictor.sense.questions import Asked
from sense_study.survey.models import Study
from sense_study.survey.pages.respond import NOTICES, render
from sense_study.survey.recruitment import recruiters
from sense_study.survey.running import content

Screen = tuple[str, str, dict[str, Any]]  # Title, template, context.


def consent(study: Study) -> dict[str, Any]:
    return {"study": study, "consent": study.consents.first()}


def question(asked: Asked, answered: int, pages: int, marks: Sequence[int] = ()) -> dict[str, Any]:
    """A box's value is its place on the screen, which says nothing about the word's role."""
    return {
        "asked": asked,
        "options": list(zip_longest(asked.words, marks)),
        "marked": sum(map(bool, marks)),
        "answered": answered,
        "number": answered + 1,
        "pages": pages,
    }


def background(study: Study, answered: int) -> dict[str, Any]:
    return {
        "questions": content.background_questions(study.background_questions),
        "longest": content.MAX_BACKGROUND_ANSWER,
        "answered": answered,
    }


def finished(study: Study, way_back: recruiters.Exit) -> dict[str, Any]:
    return {"study": study, "code": way_back.code, "exit_url": way_back.url}


def screens(study: Study) -> list[tuple[str, str]]:
    """Every screen as a titled fragment. Each question is shown as a second page would be."""
    pages = content.page_count(study)
    shown = content.content_of(study)
    tags = dict(study.stimuli.questions.values_list("pk", "tag"))
    link = f"{study.link}p/(their secret)/"
    copy = {"consent": study.consents.first(), "private_link": link, "reference": "R_(their own)"}
    way_back = recruiters.Exit("(their code)", "#" if study.completion_url else "")

    screen = f"tasks/{shown.task.name}"

    def asking(asked: Asked, answered: int = 1) -> dict[str, Any]:
        return question(asked._replace(words=tuple(sorted(asked.words))), answered, pages)

    before = [("Consent", "consent", consent(study)), ("After declining", "declined", {})]
    during = [("Instructions", screen, asking(next(iter(shown.questions.values())), 0))]
    during += [(f"Question {tags[pk]}", screen, asking(q)) for pk, q in shown.questions.items()]
    if study.attention_checks:
        during.append(("Attention check", screen, asking(shown.task.check)))
    if content.background_questions(study.background_questions):
        during.append(("Background questions", "background", background(study, pages)))
    during += [
        ("Debrief", "finished", finished(study, way_back) | {"private_link": link}),
        ("Copy of the consent", "copy", copy),
        ("Withdrawing", "withdraw", copy),
        ("Withdrawing without the private link", "withdraw", copy | {"resumed": True}),
    ]
    after: list[Screen] = [("After withdrawing", "withdrawn", {"unfinished": True})]
    after += [
        (f"Notice: {heading}", "notice", {"heading": heading, "text": text})
        for heading, text in NOTICES.values()
    ]
    after.append(("When an answer could not be saved", "retry", {}))
    shared = {"layout": "survey/fragment.html", "study": study}
    return [
        (title, render(screen, **shared | {"home": home} | context))
        for home, group in (("", before), ("#", during), ("", after))
        for title, screen, context in group
    ]

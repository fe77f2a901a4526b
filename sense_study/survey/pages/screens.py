"""What goes on each screen, for the live pages and for the ethics packet alike."""

from collections.abc import Sequence
from typing import Any

from sense_study.survey.models import Study
from sense_study.survey.pages.respond import NOTICES, render
from sense_study.survey.recruitment import recruiters
from sense_study.survey.running import content
from sense_study.survey.running.flags import CHECK, Item

Screen = tuple[str, str, dict[str, Any]]  # Title, template, context.

SECONDS_PER_PAGE = 15


def consent(study: Study) -> dict[str, Any]:
    pages = content.page_count(study)
    minutes = max(1, round(pages * SECONDS_PER_PAGE / 60))
    return {"study": study, "consent": study.consents.first(), "pages": pages, "minutes": minutes}


def question(item: Item, answered: int, pages: int, chosen: Sequence[int] = ()) -> dict[str, Any]:
    """A box's value is its place on the screen, which says nothing about the word's role."""
    return {
        "item": item,
        "choices": [(word, place in chosen) for place, word in enumerate(item.words)],
        "chosen": len(chosen),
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
    items = content.read_items(study.stimuli_id)
    tags = dict(study.stimuli.questions.values_list("pk", "tag"))
    link = f"{study.link}p/(their secret)/"
    copy = {"consent": study.consents.first(), "private_link": link, "reference": "R_(their own)"}
    way_back = recruiters.Exit("(their code)", "#" if study.completion_url else "")

    def asking(item: Item, answered: int = 1) -> dict[str, Any]:
        return question(item._replace(words=tuple(sorted(item.words))), answered, pages)

    before = [("Consent", "consent", consent(study)), ("After declining", "declined", {})]
    during = [("Instructions", "question", asking(item, 0)) for item in list(items.values())[:1]]
    during += [(f"Question {tags[pk]}", "question", asking(item)) for pk, item in items.items()]
    if study.attention_checks:
        during.append(("Attention check", "question", asking(CHECK)))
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

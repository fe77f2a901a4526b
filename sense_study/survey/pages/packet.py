"""Every screen that a participant can meet, for the ethics board."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.utils.html import strip_tags

from predictor.media.presenting import sound_check
from predictor.sense.questions import Asked
from sense_study.survey.language import speaking
from sense_study.survey.models import Study
from sense_study.survey.pages import screens
from sense_study.survey.pages.packet_items import sampled
from sense_study.survey.pages.respond import render
from sense_study.survey.recruitment import endings, recruiters
from sense_study.survey.recruitment.endings import Outcome
from sense_study.survey.recruitment.sites import Person
from sense_study.survey.running import content, listening
from sense_study.survey.running.content import Content

# Its title, its template, the usual context, and what changes that in each other case.
Screen = tuple[str, str, dict[str, Any], dict[str, dict[str, Any]]]

_CODE = "packet.code"
_USUAL = Person("id", "code")  # Neither is shown.
_NO_ID = "with no ID in the link"
_INSIDE = {"home": "#"}
_KEPT = {"after a page was sent twice": {"message": "kept"}}
_EARLIER = {
    "in a browser where someone began": {"earlier": {"link": "#"}},
    "in a browser where someone finished": {"earlier": {"link": ""}},
}


def packet_screens(study: Study, asks: Content | None = None) -> list[tuple[str, str]]:
    """Titled fragments. A screen's other cases are shown where they say something new."""
    with speaking(study):
        return _screens(study, asks or content.content_of(study))


def _screens(study: Study, asks: Content) -> list[tuple[str, str]]:
    shown, said = [], set[str]()
    shared = {"layout": "survey/fragment.html", "study": study}
    during = chain(_entering(study), _listening(study, asks), _answering(study, asks))
    after = chain(_finishing(study), _withdrawing(study), _refusals(study))
    for title, template, usual, cases in chain(during, after):
        for case, changes in [("", usual), *cases.items()]:
            html = render(template, **shared | usual | changes)
            lines = set(strip_tags(html.replace("<", "\n<")).splitlines())
            if not case or lines - said:
                shown.append((f"{title}, {case}" if case else title, html))
                said |= lines
    return shown


def _ending(study: Study | None, outcome: Outcome, person: Person = _USUAL) -> dict[str, Any]:
    return screens.ending(study, outcome, person, mask=_CODE)


def _entering(study: Study) -> Iterator[Screen]:
    # The cases leave out the form's text, which the first screen has in full.
    no_id = screens.invitation(study, False)
    cases = {_NO_ID: no_id, "after the form changed": {"problem": "changed"}} | _EARLIER
    if no_id["id_field"]:
        cases["after agreeing with no ID"] = no_id | {"problem": "no id"}
    brief = {case: changes | {"form_left_out": True} for case, changes in cases.items()}
    yield "Consent", "consent", screens.invitation(study, True), brief
    yield "Coming back to the form", "who", {}, {"and declining": {"declined": True}}
    no_id = _ending(study, Outcome.DECLINED, Person())
    yield "After declining", "ending", _ending(study, Outcome.DECLINED), {_NO_ID: no_id}


def _listening(study: Study, shown: Content) -> Iterator[Screen]:
    if shown.has_sound:
        first, missed = (
            screens.sound_check(sound_check("").sound, checks) for checks in ("", listening.WRONG)
        )
        cases = {"after a wrong count": missed, "with no count": {"message": "wrong"}}
        yield "Sound check", "sound_check", first | _INSIDE, cases
    if shown.media:
        cases = {"without the private link": {"resumed": True}}
        if shown.has_sound:
            cases["after failing the sound check"] = {"failed": True}
        yield "When it does not work", "unable", screens.unable(study, _USUAL) | _INSIDE, cases
        yield "After leaving for that reason", "ending", _ending(study, Outcome.UNABLE), {}


def _answering(study: Study, shown: Content) -> Iterator[Screen]:
    """Each question is shown as a second page would be."""
    pages, template = content.page_count(study), f"tasks/{shown.task.name}"

    def asking(asked: Asked, answered: int = 1) -> dict[str, Any]:
        in_order = asked._replace(words=tuple(sorted(asked.words)))
        progress = {"answered": answered, "number": answered + 1, "pages": pages}
        context = screens.question(screens.Question.of(in_order, shown))
        return context | progress | _INSIDE | {"direct": True}

    cases = {"after an incomplete answer": {"message": "wrong", "marked": 0}}
    if shown.media:
        cases["when a file does not load"] = {"message": "unloaded"}
    if shown.has_sound:
        cases["before every sound was played"] = {"message": "unheard"}
    sample = sampled(shown.questions)
    yield "Instructions", template, asking(shown.questions[sample[0]], 0), cases
    for pk, tag in study.stimuli.questions.filter(pk__in=sample).values_list("pk", "tag"):
        yield f"Question {tag}", template, asking(shown.questions[pk]), {}
    if shown.in_blocks:
        turn = asking(shown.questions[sample[-1]]) | {"new_block": True}
        yield "When the question changes", template, turn, {}
    if study.attention_checks:
        yield "Attention check", template, asking(shown.check), {}
    if content.background_questions(study.background_questions):
        yield "Background questions", "background", screens.background(study, pages) | _INSIDE, {}
    yield "When an answer could not be saved", "retry", {}, {}


def _finishing(study: Study) -> Iterator[Screen]:
    private = {"private_link": f"{study.link}p/…/"} | _INSIDE
    cases = {
        _NO_ID: _ending(study, Outcome.FINISHED, Person(code=_USUAL.code)),
        "in another browser": {"private_link": ""},
    }
    if study.exclude_after_failed_checks:
        cases["after failing the attention checks"] = _ending(study, Outcome.FAILED_CHECKS)
    yield "Debrief", "finished", _ending(study, Outcome.FINISHED) | private, cases | _KEPT
    copy = {"consent": study.consents.first(), "reference": "R_…"} | screens.UNDATED
    yield "Copy of the consent", "copy", copy | private, {}


def _withdrawing(study: Study) -> Iterator[Screen]:
    early, late = Outcome.WITHDREW, Outcome.FINISHED_AND_WITHDREW
    waiting = _USUAL._replace(credit_waiting=recruiters.credits_from_server(study))
    erased = waiting._replace(recruiter_id="", id_erased=True)
    cases = {
        "after finishing": screens.withdrawing(study, late, waiting),
        "without the private link": {"resumed": True},
        "after agreeing and then declining": {"declined": True},
    }
    yield "Withdrawing", "withdraw", screens.withdrawing(study, early, _USUAL) | _INSIDE, cases
    cases = {
        _NO_ID: _ending(study, early, Person()),
        "on a later visit": _ending(study, early, erased),
    }
    yield "After withdrawing", "ending", _ending(study, early), cases


def _refusals(study: Study) -> Iterator[Screen]:
    typing = {"id_field": screens.id_field(study), "unknown_id": True}
    for outcome in (*endings.NO_ROOM, Outcome.WITHDRAWN):
        context = _ending(study, outcome)
        cases = {"after typing an unknown ID": typing} if outcome in endings.NO_ROOM else {}
        yield f"Notice: {endings.title_of(outcome)}", "ending", context, cases
    late = _ending(study, Outcome.TOO_LATE) | _INSIDE
    yield "Coming back after the study closed", "ending", late, {}
    for outcome in (Outcome.DRAFT, Outcome.UNKNOWN):
        context = _ending(None, outcome)
        yield f"Notice: {endings.title_of(outcome)}", "ending", context, {}

"""A person's one address, which always shows the page that they have reached."""

import re
import time

from django.http import HttpRequest, HttpResponse, QueryDict

from sense_study.survey.models import Study, Trial
from sense_study.survey.models.participant import options_in
from sense_study.survey.pages import media, screens
from sense_study.survey.pages.question_page import asked_again, question_page
from sense_study.survey.pages.respond import see
from sense_study.survey.pages.visit import Visit, own_page
from sense_study.survey.recruitment import endings
from sense_study.survey.recruitment.endings import Outcome
from sense_study.survey.recruitment.sites import Person
from sense_study.survey.running import answers, content, holds, listening

MAX_RESPONSE_MS = 7 * 24 * 3600 * 1000


@own_page
def current(request: HttpRequest, visit: Visit) -> HttpResponse:
    at = visit.at
    if _too_late(visit):
        study = at.participant().study
        return visit.show("ending", **visit.ending(study, Outcome.TOO_LATE, Person()))
    if listening.must_check(at):
        return media.sound_check(request, visit)
    if request.method == "POST":
        page = request.POST.get("page")
        if page == str(at.pages) and not at.trial_id:
            return _background(request.POST, visit)
        if at.finished or page != str(at.answered):
            return _repeated(request.POST, visit)
        return _answer(request.POST, visit)
    message = "kept" if "kept" in request.GET else ""
    if at.trial_id:
        return question_page(visit, _now_ms(), message)
    person = at.participant()
    if not person.finished:
        context = screens.background(person.study, at.answered)
        return visit.show("background", **context, message=message)
    context = visit.ending(person.study, endings.outcome_of(person), endings.person_of(person))
    return visit.show("finished", **context, private_link=visit.private_link, message=message)


def _answer(form: QueryDict, visit: Visit) -> HttpResponse:
    asked = visit.at.asked()
    marks, milliseconds = asked.task.read(form.getlist, len(asked.words)), _milliseconds(form)
    if problem := media.unmet(form, visit) or ("" if asked.task.fits(asked, marks) else "wrong"):
        entered = {name: form.getlist(name) for name in asked.task.controls}
        kept = {"entered": entered, "marked": sum(map(bool, marks))}
        return asked_again(visit, _now_ms(), milliseconds or 0, message=problem, **kept)
    if answers.store(visit.at, marks, milliseconds):
        return see(visit.home)
    return _repeated(form, visit)


def _repeated(form: QueryDict, visit: Visit) -> HttpResponse:
    trials = Trial.objects.filter(participant=visit.at.participant_id)
    page = re.fullmatch("[0-9]{1,5}", form.get("page", ""))
    trial = trials.filter(position=int(page[0])).first() if page else None
    if trial is None or trial.picks is None:
        return see(visit.home)
    task, order = visit.at.content.task, options_in(trial.order)
    return _first_stands(
        visit, task.read(form.getlist, len(order)) == task.unpack(trial.picks, order)
    )


def _first_stands(visit: Visit, same: bool) -> HttpResponse:
    """A page sent again changes nothing. Say so, unless it was the same answer twice.

    Whoever has only a recruiter id is always told, or they could test guesses at the answers.
    """
    return see(visit.home if same and not visit.resumed else f"{visit.home}?kept")


def _background(form: QueryDict, visit: Visit) -> HttpResponse:
    given = {}
    study = visit.at.participant().study
    for number, asked in enumerate(content.background_questions(study.background_questions)):
        value = form.get(f"background-{number}", "")
        if asked.answers:
            value = {str(i): answer for i, answer in enumerate(asked.answers)}.get(value, "")
        if value := " ".join(value.replace("\0", "").split()):
            given[asked.text] = value[: content.MAX_BACKGROUND_ANSWER]
    if not visit.at.finished:
        answers.finish(visit.at, given)
    same = visit.at.participant().background == given  # Another tab may have come first.
    return see(visit.home) if same and not visit.at.finished else _first_stands(visit, same)


def _too_late(visit: Visit) -> bool:
    """Closing lets those who are at work finish, and then the data stand still."""
    at = visit.at
    if at.state != Study.State.CLOSED or at.finished or visit.preview:
        return False
    return not holds.recently_seen(at.participant().study).filter(pk=at.participant_id).exists()


def _milliseconds(form: QueryDict) -> int | None:
    """The browser's own timing or, without JavaScript, the time since we sent the page."""
    try:
        spent = int(form["ms"]) if form.get("ms") else _now_ms() - int(form.get("shown", ""))  # type: ignore[arg-type]
    except ValueError:
        return None
    return spent if 0 <= spent <= MAX_RESPONSE_MS else None


def _now_ms() -> int:
    return time.time_ns() // 1_000_000

"""A person's one address, which always shows the page that they have reached."""

import time

from django.http import HttpRequest, HttpResponse, QueryDict

from sense_study.survey.models import Study, Trial
from sense_study.survey.models.participant import options_in
from sense_study.survey.pages import screens
from sense_study.survey.pages.question_page import question_page
from sense_study.survey.pages.respond import notice, see
from sense_study.survey.pages.visit import Visit, own_page
from sense_study.survey.recruitment import recruiters
from sense_study.survey.running import answers, content, places

MAX_RESPONSE_MS = 7 * 24 * 3600 * 1000


@own_page
def current(request: HttpRequest, visit: Visit) -> HttpResponse:
    at = visit.at
    if _too_late(visit):
        return notice("closed", **visit.context())
    if request.method == "POST":
        if at.finished or request.POST.get("page") != str(at.answered):
            return _repeated(request.POST, visit)
        return _answer(request.POST, visit) if at.trial_id else _background(request.POST, visit)
    if at.trial_id:
        return question_page(visit, _now_ms(), "kept" if "kept" in request.GET else "")
    person = at.participant()
    if not person.finished:
        return visit.show("background", **screens.background(person.study, at.answered))
    return visit.show(
        "finished",
        **screens.finished(person.study, recruiters.finished_exit(person)),
        private_link=visit.private_link,
        credited=recruiters.credits_from_server(person.study) and bool(recruiters.id_of(person)),
    )


def _answer(form: QueryDict, visit: Visit) -> HttpResponse:
    asked = visit.at.asked()
    marks, milliseconds = asked.task.read(form.getlist, len(asked.words)), _milliseconds(form)
    if not asked.task.fits(asked, marks):
        return question_page(visit, _now_ms(), "wrong", milliseconds or 0, marks)
    if answers.store(visit.at, marks, milliseconds):
        return see(visit.home)
    return _repeated(form, visit)


def _repeated(form: QueryDict, visit: Visit) -> HttpResponse:
    """A page sent again changes nothing. Say so, unless it was the same answer twice."""
    trials = Trial.objects.filter(participant=visit.at.participant_id).exclude(picks=None)
    trial = next((t for t in trials if str(t.position) == form.get("page")), None)
    if trial is None:
        return see(visit.home)
    task, order = visit.at.content.task, options_in(trial.order)
    picks = task.pack_shown(task.read(form.getlist, len(order)), order)
    return see(visit.home if picks == trial.picks else f"{visit.home}?kept")


def _background(form: QueryDict, visit: Visit) -> HttpResponse:
    given = {}
    study = visit.at.participant().study
    for number, asked in enumerate(content.background_questions(study.background_questions)):
        value = form.get(f"background-{number}", "")
        if asked.answers:
            value = {str(i): answer for i, answer in enumerate(asked.answers)}.get(value, "")
        if value := " ".join(value.replace("\0", "").split()):
            given[asked.text] = value[: content.MAX_BACKGROUND_ANSWER]
    answers.finish(visit.at, given)
    return see(visit.home)


def _too_late(visit: Visit) -> bool:
    """Closing lets those who are at work finish, and then the data stand still."""
    at = visit.at
    if at.state != Study.State.CLOSED or at.finished or visit.preview:
        return False
    return not places.recently_seen(at.participant().study).filter(pk=at.participant_id).exists()


def _milliseconds(form: QueryDict) -> int | None:
    """The browser's own timing or, without JavaScript, the time since we sent the page."""
    try:
        spent = int(form["ms"]) if form.get("ms") else _now_ms() - int(form.get("shown", ""))  # type: ignore[arg-type]
    except ValueError:
        return None
    return spent if 0 <= spent <= MAX_RESPONSE_MS else None


def _now_ms() -> int:
    return time.time_ns() // 1_000_000

"""What goes on each screen, for the live pages and for the ethics packet alike."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from predictor.sense.questions import Asked
from sense_study.survey.models import Study
from sense_study.survey.pages import browser
from sense_study.survey.recruitment import endings, recruiters
from sense_study.survey.recruitment.endings import Outcome
from sense_study.survey.recruitment.sites import Person, site_of
from sense_study.survey.running import content

# With no id in the link, whoever meets these could be someone who typed it earlier.
_MAY_HAVE_BEGUN = (Outcome.DECLINED, *endings.NO_ROOM)


def invitation(study: Study, has_id: bool) -> dict[str, Any]:
    """The consent page."""
    current, field = study.consents.first(), None if has_id else id_field(study)
    return {
        "study": study,
        "consent": current,
        "id_field": field,
        "without_id": "" if has_id else site_of(study).without_id,
        "cookie_days": browser.DAYS if (has_id or field) and browser.lasts(current) else 0,
    }


def id_field(study: Study) -> dict[str, str] | None:
    label, name = site_of(study).id_label, recruiters.PLATFORMS[study.recruiter].parameter
    return {"label": label, "name": name} if label else None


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


def ending(study: Study | None, outcome: Outcome, person: Person, mask: str = "") -> dict[str, Any]:
    """`mask` replaces the code, and disarms the link."""
    told = endings.ending(study, outcome, person)
    context: dict[str, Any] = {"ending": told.masked(mask) if mask else told}
    if study:
        refused = outcome in endings.NO_ROOM
        context |= {"study": study, "consent": study.consents.first(), "refused": refused}
        if outcome in _MAY_HAVE_BEGUN and not person.recruiter_id:
            context["id_field"] = id_field(study)
    return context


def withdrawing(study: Study, outcome: Outcome, person: Person) -> dict[str, Any]:
    finished = outcome == Outcome.FINISHED_AND_WITHDREW
    return {
        "consent": study.consents.first(),
        "we_keep": endings.ending(study, outcome, person).we_keep,
        "first": site_of(study).before_finisher_withdraws if finished else "",
    }

"""Who is asking, from the secret in their link."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from sense_study.survey.language import speaking
from sense_study.survey.models import Participant, Study
from sense_study.survey.pages import browser, screens
from sense_study.survey.pages.errors import wording_at
from sense_study.survey.pages.respond import View, participant_page, see, show
from sense_study.survey.recruitment import endings
from sense_study.survey.recruitment.endings import Outcome
from sense_study.survey.recruitment.sites import Person
from sense_study.survey.running import answers
from sense_study.survey.studies.access import Actor

# The letter in a link. A resumed visit came with a recruiter id alone, which proves little.
OWN, RESUMED, PREVIEW = "p", "r", "v"
HOME = r"(?P<slug>[\w-]+)/(?P<route>[prv])/(?P<token>[\w-]+)/"


class Visit(NamedTuple):
    at: answers.Position
    home: str  # The path of their own pages.
    resumed: bool
    preview: bool

    @property
    def private_link(self) -> str:
        return "" if self.resumed else settings.SENSE_BASE_URL + self.home

    def question(self) -> screens.Question:
        return screens.Question.of(self.at.asked(), self.at.content)

    def context(self) -> dict[str, Any]:
        return {"study": self.at.content, "home": self.home, "preview": self.preview}

    def show(self, screen: str, **context: Any) -> HttpResponse:
        return show(screen, **self.context() | context)

    def ending(self, study: Study, outcome: Outcome, person: Person) -> dict[str, Any]:
        return screens.ending(study, outcome, person, mask="preview.code" if self.preview else "")

    def withdrawn(
        self, participant: Participant, person: Person, unable: bool = False
    ) -> HttpResponse:
        outcome = Outcome.UNABLE if unable else endings.withdrawal_of(participant)
        context = self.ending(participant.study, outcome, person)
        return self.show("ending", **context, home="")


def no_study(outcome: Outcome, slug: str) -> HttpResponse:
    start = f"/s/{slug}/" if outcome == Outcome.UNKNOWN else ""
    with speaking(wording_at(slug)):
        return show("ending", 404, **screens.ending(None, outcome, Person()), start=start)


def link(slug: str, route: str, token: str | None) -> str:
    return f"/s/{slug}/{route}/{token}/"


def own_page(view: Callable[[HttpRequest, Visit], HttpResponse]) -> View:
    @participant_page
    @wraps(view)
    def wrapped(request: HttpRequest, slug: str, route: str, token: str) -> HttpResponse:
        at = answers.find(token, route == RESUMED)
        if at is None or at.content.slug != slug or not _may_see(request, at, route):
            return no_study(Outcome.UNKNOWN, slug)
        visit = Visit(at, link(slug, route, token), route == RESUMED, route == PREVIEW)
        if at.withdrawn_at:
            participant = at.participant()
            return visit.withdrawn(participant, endings.person_of(participant))
        if visit.resumed and request.method != "POST" and browser.agreed_here(request, token):
            own = link(slug, OWN, at.participant().token)
            return see(request.get_full_path().replace(visit.home, own, 1))
        return view(request, visit)

    return wrapped


def _may_see(request: HttpRequest, at: answers.Position, route: str) -> bool:
    if route != PREVIEW:
        return at.kind == Participant.Kind.REAL
    if at.kind != Participant.Kind.PREVIEW or not request.user.is_staff:
        return False
    return Actor.of(request.user).studies().filter(pk=at.study_id).exists()

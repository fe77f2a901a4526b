"""The consent page."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse

from predictor.media.stored import media_problems
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import ConsentVersion, Participant, Study
from sense_study.survey.models.participant import new_token
from sense_study.survey.pages import browser, screens
from sense_study.survey.pages.respond import participant_page, see, show
from sense_study.survey.pages.visit import OWN, PREVIEW, RESUMED, link, no_study
from sense_study.survey.recruitment import endings, recruiters, sona
from sense_study.survey.recruitment.endings import Outcome
from sense_study.survey.recruitment.sites import Person, site_of
from sense_study.survey.running import enrolment
from sense_study.survey.running.content import last_wording
from sense_study.survey.studies.access import Role

AFTER_DECLINING = "withdraw/?declined"


@participant_page
def start(request: HttpRequest, slug: str) -> HttpResponse:
    study = Study.objects.filter(slug=slug).first()
    if study is None or not study.frozen:
        return no_study(Outcome.DRAFT, slug)
    last_wording[slug] = study.wording
    door = _Door(request, study)
    try:
        return door.enter()
    except enrolment.Refused as refused:
        return door.refuse(Outcome(refused.args[0]))


@study_view(changes=Role.VIEWER)
@participant_page
def preview(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    match request.POST.get("consent"):
        case "agree":
            return see(link(study.slug, PREVIEW, enrolment.start_preview(study).token))
        case "decline":
            declined = screens.ending(study, Outcome.DECLINED, Person("PREVIEW"), "preview.code")
            return show("ending", **declined, preview=True)
    context, missing = screens.invitation(study, True), media_problems(study.stimuli)
    return show("consent", **context, missing=missing, preview=True, target=request.path)


class _Door:
    """One request at a study's own link."""

    def __init__(self, request: HttpRequest, study: Study) -> None:
        self.request, self.study = request, study
        given = request.GET.dict()
        self.typed_id = recruiters.arriving_id(study, request.POST.dict())
        self.recruiter_id = recruiters.arriving_id(study, given) or self.typed_id
        # As the ticket, the recruiter's session leads to the same private link in any browser.
        session = recruiters.arriving_session(study, given) if self.recruiter_id else ""
        self.ticket = request.POST.get("ticket") or session or new_token()
        self.token = enrolment.token_for(study, self.ticket, self.recruiter_id)
        self.choice = request.POST.get("consent", "")
        self.must_type_id = bool(site_of(study).id_label) and not self.recruiter_id

    def enter(self) -> HttpResponse:
        study, form = self.study, self.request.POST
        if known := enrolment.returning(study, self.recruiter_id):
            return self._resume(known)
        earlier = self._earlier()
        if earlier and self._may_have_come_back(earlier):
            return self._ask_who(earlier)
        reason = enrolment.refusal(study, self.recruiter_id)
        if self.choice == "decline":
            return self._decline(Person("" if reason else self.recruiter_id))
        consent, problem = study.consents.first(), ""
        if self.choice == "agree" and consent:
            if form.get("version", str(consent.number)) != str(consent.number):
                problem = "changed"
            elif self.must_type_id:
                problem = "no id"
            else:
                return self._agree(consent)
        if reason:
            raise enrolment.Refused(reason)
        return show(
            "consent",
            **screens.invitation(study, bool(self.recruiter_id)),
            **self._offer(earlier),
            target=self._target(),
            ticket=self.ticket,
            problem=problem,
        )

    def refuse(self, outcome: Outcome) -> HttpResponse:
        if outcome == Outcome.DRAFT:
            return no_study(outcome, self.study.slug)
        context = screens.ending(
            self.study, outcome, endings.arrival(self.study, self.recruiter_id)
        )
        if self.typed_id and outcome != Outcome.WITHDRAWN:
            context |= {"id_field": screens.id_field(self.study), "unknown_id": True}
        return show("ending", **context, **self._offer(self._earlier()), target=self.request.path)

    def _agree(self, consent: ConsentVersion) -> HttpResponse:
        request, slug = self.request, self.study.slug
        person = enrolment.enrol(self.study, consent, self.token, self.recruiter_id)
        if person.token != self.token:
            return self._resume(person)
        if not self.recruiter_id and (person.finished or person.withdrawn_at):
            return see(request.path)  # Probably the next person at a lab computer, after Back.
        return self._admit(person, link(slug, OWN, person.token))

    def _admit(self, person: Participant, page: str) -> HttpResponse:
        response, path = see(page), self.request.path
        if person.resume_token:
            path = link(self.study.slug, RESUMED, person.resume_token)
        browser.remember(self.request, response, person, path)
        return response

    def _decline(self, person: Person) -> HttpResponse:
        context = screens.ending(self.study, Outcome.DECLINED, person)
        if context["ending"].way_back.owes_credit:
            sona.owe_credit(self.study, person.recruiter_id)
        return show("ending", **context, target=self.request.path)

    def _resume(self, person: Participant) -> HttpResponse:
        """A recruiter id can be guessed, so on its own it gives the link that cannot erase."""
        page = AFTER_DECLINING if self.choice == "decline" else ""
        if person.token not in (self.token, browser.last_run(self.request)):
            return see(link(self.study.slug, RESUMED, person.resume_token) + page)
        own = link(self.study.slug, OWN, person.token) + page
        # A double click throws away the first reply, and the cookie with it.
        return self._admit(person, own) if self.choice == "agree" else see(own)

    def _earlier(self) -> Participant | None:
        """The run of this form, or else this browser's last, for someone with no id."""
        if self.recruiter_id:
            return None
        tokens = self.token, browser.last_run(self.request)
        found = self.study.participants.filter(token__in=tokens, withdrawn_at=None)
        # Not in the query, where SQLite would take its unique index and read everyone with no id.
        runs = [run for run in found if not run.resume_token]
        return min(runs, key=lambda run: run.token != self.token, default=None)

    def _may_have_come_back(self, earlier: Participant) -> bool:
        double_click = self.choice == "agree" and earlier.token == self.token
        settled = earlier.finished or double_click or "someone_else" in self.request.POST
        return bool(self.choice) and not settled

    def _offer(self, earlier: Participant | None) -> dict[str, Any]:
        """A browser is not a person, so its last run is offered and never imposed."""
        if earlier is None:
            return {}
        own = "" if earlier.finished else link(self.study.slug, OWN, earlier.token)
        return {"earlier": {"link": own}}

    def _ask_who(self, earlier: Participant) -> HttpResponse:
        """They came Back to the form, or they are the next person at this computer."""
        declined = self.choice == "decline"
        own = link(self.study.slug, OWN, earlier.token) + (AFTER_DECLINING if declined else "")
        fields = (self.request.POST.dict() | {"someone_else": "yes"}).items()
        return show(
            "who",
            study=self.study,
            own=own,
            declined=declined,
            target=self._target(),
            fields=fields,
        )

    def _target(self) -> str:
        parameter = recruiters.PLATFORMS[self.study.recruiter].parameter
        query = f"?{urlencode({parameter: self.recruiter_id})}" if self.recruiter_id else ""
        return self.request.path + query

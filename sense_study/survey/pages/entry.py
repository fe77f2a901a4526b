"""The consent page."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse

from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import Participant, Study
from sense_study.survey.models.participant import new_token
from sense_study.survey.pages import screens
from sense_study.survey.pages.respond import notice, participant_page, see, show
from sense_study.survey.pages.visit import OWN, PREVIEW, RESUMED, link
from sense_study.survey.recruitment import recruiters, sona
from sense_study.survey.running import enrolment
from sense_study.survey.studies.access import Role

# Only a convenience: it lets the consent page offer the way back to an unfinished survey.
COOKIE = "survey"


@participant_page
def start(request: HttpRequest, slug: str) -> HttpResponse:
    study = Study.objects.filter(slug=slug).first()
    if study is None or not study.frozen:
        return notice("draft")
    recruiter_id = recruiters.arriving_id(study, request.GET.dict())
    recruiter_id = recruiter_id or recruiters.arriving_id(study, request.POST.dict())
    try:
        return _enter(request, study, recruiter_id)
    except enrolment.Refused as refused:
        return notice(refused.args[0], study=study, earlier=_earlier(request, study, recruiter_id))


@study_view(changes=Role.VIEWER)
@participant_page
def preview(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    match request.POST.get("consent"):
        case "agree":
            return see(link(study.slug, PREVIEW, enrolment.start_preview(study).token))
        case "decline":
            return show("declined", study=study, preview=True)
    return show("consent", **screens.consent(study), preview=True, target=request.path)


def _enter(request: HttpRequest, study: Study, recruiter_id: str) -> HttpResponse:
    choice, consent = request.POST.get("consent"), study.consents.first()
    current = consent and request.POST.get("version", str(consent.number)) == str(consent.number)
    if choice == "agree" and consent and current:
        token = enrolment.token_for(study, request.POST.get("ticket", ""), recruiter_id)
        person = enrolment.enrol(study, consent, token, recruiter_id)
        if person.token != token:
            return _resume(request, person, study)
        if not recruiter_id and (person.finished or person.withdrawn_at):
            return see(request.path)  # Probably the next person at a lab computer, after Back.
        response = see(link(study.slug, OWN, person.token))
        response.set_cookie(
            COOKIE,
            token,
            path=request.path,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
        return response
    if known := enrolment.returning(study, recruiter_id):
        return _resume(request, known, study)
    reason = enrolment.refusal(study, recruiter_id)
    if choice == "decline":
        owed = "" if reason else recruiter_id
        if study.credit_without_finishing:
            sona.owe_credit(study, owed)
        return show("declined", study=study, exit_url=recruiters.stopped_url(study, owed))
    if reason:
        raise enrolment.Refused(reason)
    parameter = recruiters.PLATFORMS[study.recruiter].parameter
    return show(
        "consent",
        **screens.consent(study),
        target=request.path + (f"?{urlencode({parameter: recruiter_id})}" if recruiter_id else ""),
        ticket=new_token(),
        changed=choice == "agree",
        missing_id=parameter
        if study.recruiter != study.Recruiter.LINK and not recruiter_id
        else "",
        earlier=_earlier(request, study, recruiter_id),
    )


def _resume(request: HttpRequest, person: Participant, study: Study) -> HttpResponse:
    """A recruiter id can be guessed, so on its own it gives the link that cannot erase."""
    if request.COOKIES.get(COOKIE) == person.token:
        return see(link(study.slug, OWN, person.token))
    return see(link(study.slug, RESUMED, person.resume_token))


def _earlier(request: HttpRequest, study: Study, recruiter_id: str) -> dict[str, Any] | None:
    """This browser's last run. A browser is not a person, so it is offered and never imposed."""
    token = request.COOKIES.get(COOKIE, "")
    if recruiter_id or not (token and token.isprintable()):
        return None
    person = study.participants.filter(token=token, withdrawn_at=None, resume_token=None).first()
    if person is None:
        return None
    return {"link": "" if person.finished else link(study.slug, OWN, person.token)}

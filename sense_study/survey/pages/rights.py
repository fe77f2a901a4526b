"""A person's copy of their consent, and their withdrawal."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from sense_study.survey.pages.visit import Visit, own_page
from sense_study.survey.recruitment import recruiters
from sense_study.survey.running import participants


@own_page
def consent_copy(request: HttpRequest, visit: Visit) -> HttpResponse:
    person = visit.at.participant()
    context = {
        "consent": person.consent,
        "consented_at": person.consented_at,
        "private_link": visit.private_link,
        # It names their rows in published data, so a guessed recruiter id must not lead to it.
        "reference": "" if visit.resumed else person.response_id,
    }
    if "download" not in request.GET:
        return visit.show("copy", **context)
    text = render_to_string("survey/copy.txt", visit.context() | context)
    response = HttpResponse(text, content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="consent-{visit.at.content.slug}.txt"'
    return response


@own_page
def withdraw(request: HttpRequest, visit: Visit) -> HttpResponse:
    person = visit.at.participant()
    if visit.resumed or request.POST.get("withdraw") != "erase":
        return visit.show("withdraw", consent=person.study.consents.first(), resumed=visit.resumed)
    recruiter_id = recruiters.id_of(person)  # A SONA link needs it, and it is about to go.
    participants.withdraw(person)
    return visit.withdrawn(person.study, recruiter_id)

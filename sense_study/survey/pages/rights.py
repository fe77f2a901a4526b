"""A person's copy of their consent, and their withdrawal."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header

from sense_study.survey.language import say, speaking
from sense_study.survey.pages import screens
from sense_study.survey.pages.visit import Visit, own_page
from sense_study.survey.recruitment import endings
from sense_study.survey.running import participants


@own_page
def consent_copy(request: HttpRequest, visit: Visit) -> HttpResponse:
    person = visit.at.participant()
    context = {
        "consent": person.consent,
        **screens.agreed_at(person.study, person.consented_at),
        "private_link": visit.private_link,
        # It names their rows in published data, so a guessed recruiter id must not lead to it.
        "reference": "" if visit.resumed else person.response_id,
    }
    if "download" not in request.GET:
        return visit.show("copy", **context)
    with speaking(person.study):
        text = render_to_string("survey/copy.txt", visit.context() | context)
        name = f"{say('copy.file_name')}-{person.study.slug}.txt"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)


@own_page
def withdraw(request: HttpRequest, visit: Visit) -> HttpResponse:
    participant = visit.at.participant()
    person = endings.person_of(participant)  # A SONA link needs their id, which is about to go.
    unable = "unable" in request.GET and not participant.finished
    if visit.resumed or request.POST.get("withdraw") != "erase":
        if unable:
            context = screens.unable(participant.study, person)
            return visit.show("unable", **context, resumed=visit.resumed)
        context = screens.withdrawing(participant.study, endings.withdrawal_of(participant), person)
        declined = "declined" in request.GET
        return visit.show("withdraw", **context, resumed=visit.resumed, declined=declined)
    participants.withdraw(participant)
    return visit.withdrawn(participant, person, unable)

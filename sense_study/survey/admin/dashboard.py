"""A study's overview, and the buttons that change its state."""

from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from predictor.admin.page import page, start
from predictor.admin.refusals import refusal_as_message, refusal_on
from predictor.media.stored import media_problems
from sense_study.survey import work
from sense_study.survey.admin.naming import NewStudyForm
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import Participant, Study
from sense_study.survey.recruitment import recruiters
from sense_study.survey.running import enrolment
from sense_study.survey.running.content import questions_per_dimension
from sense_study.survey.running.turnout import turnout
from sense_study.survey.studies import lifecycle
from sense_study.survey.studies.access import Role
from sense_study.survey.studies.consent import consent_problems
from sense_study.survey.studies.rewording import language_problems

MOVES = {
    "open": "The study is open. Share its link.",
    "pause": "The study is paused. People who have begun can finish.",
    "close": "The study is closed. People answering now can finish.",
}


@study_view()
def dashboard(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    consent, sizes = study.consents.first(), questions_per_dimension(study)
    return access.tab(
        "overview",
        "study/dashboard",
        "Overview",
        consent=consent,
        consent_problems=consent_problems(consent),
        setup_problems=recruiters.setup_problems(study),
        media_problems=media_problems(study.stimuli) if study.state != Study.State.CLOSED else [],
        language_problems=language_problems(study),
        previewed=study.participants.filter(kind=Participant.Kind.PREVIEW).exists(),
        link=recruiters.study_link(study),
        local=urlsplit(study.link).hostname in ("127.0.0.1", "localhost", "::1"),
        refusal=enrolment.refusal(study),
        credits=study.credits.count(),
        turnout=turnout(study),
        questions=sum(sizes.values()),
        dimensions=len(sizes),
    )


@study_view()
@require_POST
def move(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    if (action := request.POST.get("action", "")) not in MOVES:
        raise Http404
    with refusal_as_message(request):
        lifecycle.MOVES[action](study, access.actor)
        messages.success(request, MOVES[action])
    return redirect(study)


@study_view(reads=Role.EDITOR)
def copy(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    form = NewStudyForm(request.POST or None, initial={"slug": f"{study.slug[:45]}-copy"})
    if form.is_valid():
        with refusal_on(form):
            draft = lifecycle.copy_study(study, form.cleaned_data["slug"], access.actor)
            messages.success(request, f"This is a copy of {study.slug}.")
            return redirect(draft)
    same = "stimuli and settings" if study.is_demo else "stimuli, settings and consent form"
    lede = (
        f"The copy is a draft with the same {same}. It has no "
        "participants, no team but you, and none of the recruiter’s URLs or codes."
    )
    title = f"Copy {study.slug}"
    return page(request, "admin/form.html", title, form=form, lede=lede, button="Make the copy")


class DeleteForm(forms.Form):
    sure = forms.BooleanField(label="I understand that this cannot be undone")


@study_view(reads=Role.OWNER, changes=Role.OWNER)
def delete(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    form, title = DeleteForm(request.POST or None), f"Delete {study.slug}"
    with refusal_as_message(request):
        lifecycle.check_deletable(study)
        if form.is_valid():
            return start(request, work.delete_study, title, {"pk": study.pk})
        lede = "Its stimuli, consent forms, previews, simulations and audit log go with it."
        if study.is_demo:
            lede += " So do the answers of everyone who tried the demo."
        return page(request, "admin/form.html", title, form=form, lede=lede, danger=True)
    return redirect(study)

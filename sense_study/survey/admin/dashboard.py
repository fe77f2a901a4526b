"""A study's overview, and the buttons that change its state."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from predictor.admin.page import page, researcher
from predictor.jobs import enqueue
from predictor.sense.modalities import label
from sense_study.survey import work
from sense_study.survey.admin.tabs import refusal_as_message, refusal_on
from sense_study.survey.models import Participant
from sense_study.survey.recruitment import recruiters
from sense_study.survey.running import enrolment, places
from sense_study.survey.running.turnout import turnout
from sense_study.survey.studies import lifecycle
from sense_study.survey.studies.access import Role, study_for
from sense_study.survey.studies.consent import consent_problems

MOVES = {
    "open": (lifecycle.open_study, "The study is open. Share its link."),
    "pause": (lifecycle.pause_study, "The study is paused. People who have begun can finish."),
    "close": (lifecycle.close_study, "The study is closed. People answering now can finish."),
}


def _by_modality(balance: places.Balance) -> dict[str, list[Any]]:
    questions: dict[str, list[Any]] = {}
    for question in balance.questions:
        questions.setdefault(label(question.modality), []).append(question)
    return questions


@researcher
def dashboard(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug)
    consent = study.consents.first()
    balance = places.balance(study)
    return page(
        request,
        "admin/study/dashboard.html",
        "Overview",
        study=study,
        tab="overview",
        consent=consent,
        consent_problems=consent_problems(consent),
        setup_problems=recruiters.setup_problems(study),
        settled=study.audit_events.filter(action="changed settings").exists(),
        previewed=study.participants.filter(kind=Participant.Kind.PREVIEW).exists(),
        link=recruiters.study_link(study),
        local=urlsplit(study.link).hostname in ("127.0.0.1", "localhost", "::1"),
        refusal=enrolment.refusal(study),
        credits=study.credits.count(),
        turnout=turnout(study),
        balance=balance,
        modalities=_by_modality(balance),
    )


@researcher
@require_POST
def move(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug, Role.EDITOR)
    if request.POST.get("action") not in MOVES:
        raise Http404
    act, done = MOVES[request.POST["action"]]
    with refusal_as_message(request):
        act(study, request.user)
        messages.success(request, done)
    return redirect(study)


class CopyForm(forms.Form):
    slug = forms.CharField(
        label="Short name of the copy", help_text="Letters, digits and hyphens. It is in the link."
    )


@researcher
def copy(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug, Role.EDITOR)
    form = CopyForm(request.POST or None, initial={"slug": f"{study.slug[:45]}-copy"})
    if form.is_valid():
        with refusal_on(form):
            draft = lifecycle.copy_study(study, form.cleaned_data["slug"], request.user)
            messages.success(request, f"This is a copy of {study.slug}.")
            return redirect(draft)
    lede = (
        "The copy is a draft with the same stimuli, settings and consent form. It has no "
        "participants, no team but you, and none of the recruiter’s URLs or codes."
    )
    title = f"Copy {study.slug}"
    return page(request, "admin/form.html", title, form=form, lede=lede, button="Make the copy")


class DeleteForm(forms.Form):
    sure = forms.BooleanField(label="I understand that this cannot be undone")


@researcher
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug, Role.OWNER)
    form, title = DeleteForm(request.POST or None), f"Delete {study.slug}"
    with refusal_as_message(request):
        lifecycle.check_deletable(study)
        if form.is_valid():
            return redirect(enqueue(work.delete_study, title, {"pk": study.pk}, owner=request.user))
        lede = "Its stimuli, consent forms, previews, simulations and audit log go with it."
        return page(request, "admin/form.html", title, form=form, lede=lede, danger=True)
    return redirect(study)

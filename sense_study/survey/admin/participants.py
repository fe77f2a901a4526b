"""The people in a study: finding them, excluding them and erasing their answers."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from predictor.admin.page import page, researcher
from predictor.jobs import enqueue
from predictor.sense.errors import SenseError
from sense_study.survey import work
from sense_study.survey.admin.tabs import paged, refusal_as_message, refusal_on
from sense_study.survey.models import RecruiterId, Study
from sense_study.survey.models.participant import ParticipantQuerySet
from sense_study.survey.recruitment import sona
from sense_study.survey.running import participants
from sense_study.survey.running.turnout import FLAGS, by_status, with_status
from sense_study.survey.studies.access import Role, require, study_for
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.lifecycle import erase_recruiter_ids

CREDITS_SHOWN = 20


class FilterForm(forms.Form):
    q = forms.CharField(label="Response id or completion code", required=False, max_length=100)
    status = forms.ChoiceField(required=False)
    flag = forms.ChoiceField(
        required=False, choices={"": "Any"} | {name: flag[0] for name, flag in FLAGS.items()}
    )

    def __init__(self, data: Any, study: Study) -> None:
        super().__init__(data)
        self.people = study.participants.people()
        self.groups = by_status(study, self.people)
        self.fields["status"].choices = {"": "Any"} | {name: name for name in self.groups}  # type: ignore[attr-defined]

    def matches(self) -> ParticipantQuerySet:
        if not self.is_valid():
            return self.people.none()
        people = self.groups.get(self.cleaned_data["status"], self.people)
        if flag := self.cleaned_data["flag"]:
            people = people.filter(FLAGS[flag][1])
        if text := self.cleaned_data["q"]:
            people = people.filter(Q(response_id__icontains=text) | Q(completion_code__iexact=text))
        return people


class IdForm(forms.Form):
    """Sent by POST, so that a recruiter id never stands in an address or a browser's history."""

    recruiter_id = forms.CharField(
        required=False, max_length=100, help_text="Leave it empty to see the ids on this page."
    )


@researcher
def people(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug)
    filters = FilterForm(request.GET, study)
    lookup = IdForm(request.POST or None)
    found = filters.matches()
    if request.method == "POST":
        require(study, Role.OWNER)
    if show_ids := lookup.is_valid():
        if wanted := lookup.cleaned_data["recruiter_id"]:
            found = filters.people.filter(recruiter_id__value__iexact=wanted)
        found = found.select_related("recruiter_id")
    rows = paged(request, found.order_by("-pk"))
    if show_ids:
        audit(study, request.user, "viewed recruiter ids", f"People shown: {len(rows)}")
    return page(
        request,
        "admin/study/participants.html",
        "Participants",
        study=study,
        tab="participants",
        filters=filters,
        lookup=lookup,
        rows=rows,
        people=with_status(study, list(rows)),
        show_ids=show_ids,
        has_ids=RecruiterId.objects.filter(study=study).exists(),
        credits=study.credits.order_by("pk")[:CREDITS_SHOWN],
        credit_count=study.credits.count(),
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=300, help_text="It goes in the report and in exports, so name nobody."
    )


@researcher
def person(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    study = study_for(request, slug)
    participant = get_object_or_404(study.participants.people(), pk=pk)
    form = ReasonForm(request.POST or None)
    if request.method == "POST":
        require(study, Role.EDITOR)
    if form.is_valid():
        reason, reinstating = form.cleaned_data["reason"], "reinstate" in request.POST
        action = "reinstated" if reinstating else "excluded"
        with refusal_on(form), transaction.atomic():
            if reinstating:
                participants.reinstate(participant)
            else:
                participants.exclude(participant, reason)
            audit(study, request.user, action, f"{participant}: {reason}")
            messages.success(request, f"{participant} is {action}.")
            return redirect("study:participant", slug, pk)
    return page(
        request,
        "admin/study/participant.html",
        f"Participant {participant}",
        study=study,
        tab="participants",
        person=participant,
        status=with_status(study, [participant])[0][1],
        pages_answered=participant.trials.exclude(picks=None).count(),
        form=form,
    )


@researcher
@require_POST
def erase(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    study = study_for(request, slug, Role.OWNER)
    participant = get_object_or_404(study.participants.people(), pk=pk)
    if "sure" in request.POST:
        participants.withdraw(participant)
        audit(study, request.user, "erased answers", f"{participant}, at their request")
        messages.success(request, "Their answers are erased.")
    else:
        messages.error(request, "Nothing was erased: tick the box first.")
    return redirect("study:participant", slug, pk)


@researcher
@require_POST
def erase_ids(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug, Role.OWNER)
    with refusal_as_message(request):
        if "sure" not in request.POST:
            raise SenseError("Nothing was erased: tick the box first.")
        erase_recruiter_ids(study, request.user)
        messages.success(request, "The recruiter ids are erased.")
    return redirect("study:participants", slug)


@researcher
@require_POST
def retry_credits(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug, Role.EDITOR)
    params = {"study_id": study.pk, "everyone": True}
    return redirect(
        enqueue(work.grant_credits, sona.TITLE, params, owner=request.user, scope=study.job_scope)
    )

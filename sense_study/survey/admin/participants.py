"""The people in a study: finding them, excluding them and erasing their answers."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from predictor.admin.refusals import refusal_as_message, refusal_on
from predictor.sense.errors import SenseError
from sense_study.survey import work
from sense_study.survey.admin.tabs import Access, paged, study_view
from sense_study.survey.models import RecruiterId, Study
from sense_study.survey.models.participant import ParticipantQuerySet
from sense_study.survey.recruitment import sona
from sense_study.survey.running import participants
from sense_study.survey.running.turnout import FLAGS, by_status, with_status
from sense_study.survey.studies.access import Role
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


@study_view(changes=Role.OWNER)
def people(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    filters = FilterForm(request.GET, study)
    lookup = IdForm(request.POST or None)
    found = filters.matches()
    if show_ids := lookup.is_valid():
        if wanted := lookup.cleaned_data["recruiter_id"]:
            found = filters.people.filter(recruiter_id__value__iexact=wanted)
        found = found.select_related("recruiter_id")
    rows = paged(request, found.order_by("-pk"))
    if show_ids:
        audit(study, access.actor, "viewed recruiter ids", f"People shown: {len(rows)}")
    return access.tab(
        "participants",
        "study/participants",
        "Participants",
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


@study_view()
def person(request: HttpRequest, study: Study, access: Access, pk: int) -> HttpResponse:
    participant = get_object_or_404(study.participants.people(), pk=pk)
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        reason, reinstating = form.cleaned_data["reason"], "reinstate" in request.POST
        action = "reinstated" if reinstating else "excluded"
        with refusal_on(form), transaction.atomic():
            if reinstating:
                participants.reinstate(participant)
            else:
                participants.exclude(participant, reason)
            audit(study, access.actor, action, f"{participant}: {reason}")
            messages.success(request, f"{participant} is {action}.")
            return redirect("study:participant", study.slug, pk)
    return access.tab(
        "participants",
        "study/participant",
        f"Participant {participant}",
        person=participant,
        status=with_status(study, [participant])[0][1],
        pages_answered=participant.trials.exclude(picks=None).count(),
        form=form,
    )


@study_view(changes=Role.OWNER)
@require_POST
def erase(request: HttpRequest, study: Study, access: Access, pk: int) -> HttpResponse:
    participant = get_object_or_404(study.participants.people(), pk=pk)
    if "sure" in request.POST:
        participants.withdraw(participant)
        audit(study, access.actor, "erased answers", f"{participant}, at their request")
        messages.success(request, "Their answers are erased.")
    else:
        messages.error(request, "Nothing was erased: tick the box first.")
    return redirect("study:participant", study.slug, pk)


@study_view(changes=Role.OWNER)
@require_POST
def erase_ids(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    with refusal_as_message(request):
        if "sure" not in request.POST:
            raise SenseError("Nothing was erased: tick the box first.")
        erase_recruiter_ids(study, access.actor)
        messages.success(request, "The recruiter ids are erased.")
    return redirect("study:participants", study.slug)


@study_view()
@require_POST
def retry_credits(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    params = {"study_id": study.pk, "everyone": True}
    return access.start(work.grant_credits, sona.TITLE, params)

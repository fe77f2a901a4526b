"""The list of a study's people: finding them, and what is done to many at once."""

import re
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.db.models import OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from predictor.admin.refusals import refusal_as_message
from predictor.sense.errors import SenseError
from sense_study.survey.admin.tabs import Access, paged, study_view
from sense_study.survey.models import Participant, RecruiterId, Study
from sense_study.survey.models.participant import ParticipantQuerySet
from sense_study.survey.recruitment import recruiters
from sense_study.survey.running import holds, places
from sense_study.survey.running.turnout import FLAGS, by_status, with_status
from sense_study.survey.studies.access import Role
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.lifecycle import erase_recruiter_ids

CREDITS_SHOWN = 50
PRIVATE_LINK = re.compile(r"/[prv]/([\w-]+)")


class FilterForm(forms.Form):
    q = forms.CharField(label="Response id, code or private link", required=False, max_length=500)
    status = forms.ChoiceField(required=False)
    flag = forms.ChoiceField(
        required=False, choices={"": "Any"} | {name: flag[0] for name, flag in FLAGS.items()}
    )

    def __init__(self, data: Any, study: Study) -> None:
        super().__init__(data)
        self.study, self.people = study, study.participants.people()
        self.groups = by_status(study, self.people)
        self.fields["status"].choices = {"": "Any"} | {name: name for name in self.groups}  # type: ignore[attr-defined]

    def matches(self) -> ParticipantQuerySet:
        if not self.is_valid():
            return self.people.none()
        people = self.groups.get(self.cleaned_data["status"], self.people)
        if flag := self.cleaned_data["flag"]:
            people = people.filter(FLAGS[flag][1])
        if self.is_shared_code():
            return people.filter(finished=True, kind=Participant.Kind.REAL)
        if text := self.cleaned_data["q"]:
            people = people.filter(Q(response_id__icontains=text) | Q(completion_code__iexact=text))
        return people

    def is_shared_code(self) -> bool:
        code = recruiters.fixed_code(self.study).casefold()
        return bool(code) and self.is_valid() and self.cleaned_data["q"].casefold() == code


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
    owner = filters.people.filter(recruiter_id__value=OuterRef("survey_code"))
    credits = study.credits.annotate(response_id=owner.values("response_id"))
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
        credits=credits.order_by("pk")[:CREDITS_SHOWN],
        credit_count=study.credits.count(),
        unanswered=holds.unanswered(study).count(),
    )


@study_view(changes=Role.VIEWER)
@require_POST
def find(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    """The search comes by POST, so that a private link never stands in an address."""
    filters = FilterForm(request.POST, study)
    if not filters.is_valid():
        messages.error(request, "That cannot be searched for. Paste one id, code or link.")
        return redirect("study:participants", study.slug)
    link = PRIVATE_LINK.search(filters.cleaned_data["q"])
    secret = link[1] if link else filters.cleaned_data["q"]
    if found := filters.people.filter(Q(token=secret) | Q(resume_token=secret)).first():
        if found.token == secret:
            messages.success(request, "That is this person’s private link.")
        else:
            messages.warning(
                request,
                "That link leads to this person, but anyone who knows or guesses their recruiter "
                "id can get it. Make sure who is asking before you erase anything.",
            )
        return redirect("study:participant", study.slug, found.pk)
    if link:
        messages.error(request, "Nobody in this study has that link. Check that it is whole.")
        return redirect("study:participants", study.slug)
    query = urlencode({name: value for name, value in filters.cleaned_data.items() if value})
    return redirect(f"{reverse('study:participants', args=[study.slug])}?{query}")


@study_view(changes=Role.OWNER)
@require_POST
def erase_ids(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    with refusal_as_message(request):
        if "sure" not in request.POST:
            raise SenseError("Nothing was erased: tick the box first.")
        erase_recruiter_ids(study, access.actor)
        messages.success(request, "The recruiter ids are erased.")
    return redirect("study:participants", study.slug)


@study_view(changes=Role.OWNER)
@require_POST
def remove_unanswered(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    if "sure" in request.POST:
        count = places.remove_unanswered(study)
        audit(study, access.actor, "removed people who gave no answer", f"People: {count}")
        messages.success(request, f"People removed: {count:,}.")
    else:
        messages.error(request, "Nobody was removed: tick the box first.")
    return redirect("study:participants", study.slug)

"""A study's team, and the log of what it did."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from predictor.admin.refusals import refusal_as_message
from predictor.sense.errors import SenseError
from sense_study.survey.admin.tabs import Access, paged, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Role
from sense_study.survey.studies.merging import CLASH, merge
from sense_study.survey.studies.team import set_role

REMOVE = "0"


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=[*Role.choices, (REMOVE, "Remove")])

    def __init__(self, data: Any, held: int | None) -> None:
        super().__init__(data, initial={"role": held or REMOVE}, auto_id=False)
        merge(self)


class MemberForm(forms.Form):
    member = forms.ModelChoiceField(User.objects.all())


def _save(request: HttpRequest, study: Study, access: Access, member: User) -> None:
    with refusal_as_message(request), transaction.atomic():
        study.lock()
        held = study.memberships.filter(user=member).values_list("role", flat=True).first()
        form = RoleForm(request.POST, held)
        if form.is_valid():
            choice = form.cleaned_data["role"]
            set_role(study, access.actor, member, None if choice == REMOVE else Role(int(choice)))
            messages.success(request, "The team is saved.")
        elif form.has_error("role", CLASH):
            labels = {str(role.value): role.label.lower() for role in Role}
            now, wanted = (labels.get(str(role), "removed") for role in (held, form["role"].data))
            raise SenseError(
                f"Someone changed the role of {member} to “{now}” after you opened the page, so "
                f"your choice, “{wanted}”, was not saved. Choose it again if you still want it."
            )
        else:
            raise SenseError("Choose a role.")


@study_view(changes=Role.OWNER)
def team(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    if request.method == "POST":
        form = MemberForm(request.POST)
        if form.is_valid():
            _save(request, study, access, form.cleaned_data["member"])
        else:
            messages.error(request, "Choose a researcher and a role.")
        still_in = access.actor.studies().contains(study)
        return redirect("study:team", study.slug) if still_in else redirect("study:list")
    others = User.objects.filter(is_active=True, is_staff=True).exclude(membership__study=study)
    members = study.memberships.select_related("user").order_by("-role", "user__username")
    return access.tab(
        "team",
        "study/team",
        "Team",
        members=[(member, RoleForm(None, member.role)) for member in members],
        newcomer=RoleForm(None, None),
        others=others.order_by("username"),
        roles=Role.choices,
        remove=REMOVE,
    )


@study_view()
def audit_log(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    rows = paged(request, study.audit_events.all())
    return access.tab("audit", "study/audit", "Audit log", rows=rows)

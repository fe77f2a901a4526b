"""A study's team, and the log of what it did."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from predictor.admin.refusals import refusal_as_message
from sense_study.survey.admin.tabs import Access, paged, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Role
from sense_study.survey.studies.team import set_role

REMOVE = "0"


class RoleForm(forms.Form):
    member = forms.ModelChoiceField(User.objects.all())
    role = forms.ChoiceField(choices=[*Role.choices, (REMOVE, "Remove")])


@study_view(changes=Role.OWNER)
def team(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    if request.method == "POST":
        form = RoleForm(request.POST)
        if form.is_valid():
            member, choice = form.cleaned_data["member"], form.cleaned_data["role"]
            with refusal_as_message(request):
                set_role(
                    study, access.actor, member, None if choice == REMOVE else Role(int(choice))
                )
                messages.success(request, "The team is saved.")
        else:
            messages.error(request, "Choose a researcher and a role.")
        still_in = access.actor.studies().contains(study)
        return redirect("study:team", study.slug) if still_in else redirect("study:list")
    others = User.objects.filter(is_active=True, is_staff=True).exclude(membership__study=study)
    return access.tab(
        "team",
        "study/team",
        "Team",
        members=study.memberships.select_related("user").order_by("-role", "user__username"),
        others=others.order_by("username"),
        roles=Role.choices,
        remove=REMOVE,
    )


@study_view()
def audit_log(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    rows = paged(request, study.audit_events.all())
    return access.tab("audit", "study/audit", "Audit log", rows=rows)

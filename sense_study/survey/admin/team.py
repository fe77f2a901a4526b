"""A study's team, and the log of what it did."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from predictor.admin.page import page, researcher
from sense_study.survey.admin.tabs import paged, refusal_as_message
from sense_study.survey.studies.access import Role, require, study_for, visible_studies
from sense_study.survey.studies.team import set_role

REMOVE = "0"


class RoleForm(forms.Form):
    member = forms.ModelChoiceField(User.objects.all())
    role = forms.ChoiceField(choices=[*Role.choices, (REMOVE, "Remove")])


@researcher
def team(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug)
    if request.method == "POST":
        require(study, Role.OWNER)
        form = RoleForm(request.POST)
        if form.is_valid():
            member, choice = form.cleaned_data["member"], form.cleaned_data["role"]
            with refusal_as_message(request):
                set_role(
                    study, request.user, member, None if choice == REMOVE else Role(int(choice))
                )
                messages.success(request, "The team is saved.")
        else:
            messages.error(request, "Choose a researcher and a role.")
        still_in = visible_studies(request.user).contains(study)
        return redirect("study:team", slug) if still_in else redirect("study:list")
    others = User.objects.filter(is_active=True, is_staff=True).exclude(membership__study=study)
    return page(
        request,
        "admin/study/team.html",
        "Team",
        study=study,
        tab="team",
        members=study.memberships.select_related("user").order_by("-role", "user__username"),
        others=others.order_by("username"),
        roles=Role.choices,
        remove=REMOVE,
    )


@researcher
def audit_log(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug)
    rows = paged(request, study.audit_events.all())
    return page(request, "admin/study/audit.html", "Audit log", study=study, tab="audit", rows=rows)

"""Researchers' accounts, for administrators. An account is switched off, never deleted."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from predictor.admin.page import page, researcher
from sense_study.survey.admin.tabs import paged, require_administrator
from sense_study.survey.studies.merging import merge
from sense_study.survey.studies.team import solely_owned

LABELS = {"is_superuser": "Administrator", "is_active": "Can sign in"}
HELP = {
    "username": "Letters, digits and @ . + - _",
    "is_superuser": "Acts as an owner of every study, and manages accounts.",
    "is_active": "Untick this when someone leaves.",
}


class NewAccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "is_superuser"]
        labels = LABELS
        help_texts = HELP

    field_order = ["username", "password1", "password2"]


class AccountForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["is_active", "is_superuser"]
        labels = LABELS
        help_texts = HELP

    def clean_is_active(self) -> Any:
        if not self.cleaned_data["is_active"] and (study := solely_owned(self.instance).first()):
            raise forms.ValidationError(
                f"{self.instance} is the last owner of {study.slug}. Give it another owner first."
            )
        return self.cleaned_data["is_active"]


@researcher
def accounts(request: HttpRequest) -> HttpResponse:
    require_administrator(request)
    rows = paged(request, User.objects.order_by("-is_active", "username"))
    return page(request, "admin/researchers/list.html", "Researchers", rows=rows)


@researcher
def new_account(request: HttpRequest) -> HttpResponse:
    require_administrator(request)
    form = NewAccountForm(request.POST or None, instance=User(is_staff=True))
    if form.is_valid():
        messages.success(request, f"{form.save()} can now sign in. Tell them the password.")
        return redirect("study:researchers")
    return page(request, "admin/form.html", "Add a researcher", form=form, button="Add")


@researcher
def account(request: HttpRequest, pk: int) -> HttpResponse:
    require_administrator(request)
    if request.method != "POST":
        return _account(request, get_object_or_404(User, pk=pk))
    with transaction.atomic():
        return _account(request, get_object_or_404(User.objects.select_for_update(), pk=pk))


def _account(request: HttpRequest, person: User) -> HttpResponse:
    saving = request.POST.get("save")
    rights = AccountForm(request.POST if saving == "rights" else None, instance=person)
    password = SetPasswordForm(person, request.POST if saving == "password" else None)
    for field in rights.fields.values():
        field.disabled = person == request.user  # so that one administrator always remains
    merge(rights)
    form = password if saving == "password" else rights
    if form.is_valid():
        form.save()
        if person == request.user:
            update_session_auth_hash(request, person)
        messages.success(request, f"Saved {person}.")
        return redirect("study:researchers")
    template = "admin/researchers/account.html"
    return page(request, template, person.username, rights=rights, password=password)

"""The consent editor, and the packet for the ethics board."""

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from predictor.admin.page import page, researcher
from sense_study.survey.admin.tabs import refusal_on
from sense_study.survey.models import ConsentVersion
from sense_study.survey.pages.screens import screens
from sense_study.survey.studies.access import Role, require, study_for
from sense_study.survey.studies.consent import (
    FIELDS,
    add_consent,
    consent_problems,
    current_fields,
    placeholders,
)


class ConsentForm(forms.ModelForm):
    field_order = ["protocol_number", "approval_expires", "minimum_age"]

    class Meta:
        model = ConsentVersion
        fields = FIELDS
        widgets = {
            "text": forms.Textarea({"rows": 28}),
            "approval_expires": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        }
        help_texts = {
            "text": "Start a line with # for a heading or - for a list item. "
            "Leave an empty line between paragraphs.",
            "minimum_age": "People confirm that they are at least this old.",
        }


@researcher
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug)
    current = study.consents.first()
    form = ConsentForm(request.POST or None, initial=current_fields(study))
    if request.method == "POST":
        require(study, Role.EDITOR)
        if form.is_valid():
            with refusal_on(form):
                saved = add_consent(study, request.user, **form.cleaned_data)
                done = "Nothing changed." if saved == current else f"Saved version {saved.number}."
                messages.success(request, done)
                return redirect("study:consent", slug)
    agreed = dict(study.participants.people().values_list("consent").annotate(Count("pk")))
    return page(
        request,
        "admin/study/consent.html",
        "Consent form",
        study=study,
        tab="consent",
        form=form,
        consent=current,
        placeholders=placeholders(current) if current else [],
        versions=[(v, agreed.get(v.pk, 0)) for v in study.consents.defer("text")],
    )


@researcher
def version(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    study = study_for(request, slug)
    consent = get_object_or_404(study.consents, number=number)
    return page(
        request,
        "admin/study/consent_version.html",
        f"Consent form, version {number}",
        study=study,
        tab="consent",
        consent=consent,
    )


@researcher
def packet(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug)
    consent = study.consents.first()
    return page(
        request,
        "admin/study/packet.html",
        "Packet for the ethics board",
        study=study,
        tab="consent",
        consent=consent,
        problems=consent_problems(consent),
        screens=screens(study),
    )

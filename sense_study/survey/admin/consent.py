"""The consent editor, and the packet for the ethics board."""

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from predictor.admin.refusals import refusal_on
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import ConsentVersion, Study
from sense_study.survey.pages.screens import screens
from sense_study.survey.studies import consent as consents


class ConsentForm(forms.ModelForm):
    field_order = ["protocol_number", "approval_expires", "minimum_age"]

    class Meta:
        model = ConsentVersion
        fields = consents.FIELDS
        widgets = {
            "text": forms.Textarea({"rows": 28}),
            "approval_expires": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        }
        help_texts = {
            "text": "Start a line with # for a heading or - for a list item. "
            "Leave an empty line between paragraphs.",
            "minimum_age": "People confirm that they are at least this old.",
        }


@study_view()
def edit(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    current = study.consents.first()
    form = ConsentForm(request.POST or None, initial=consents.current_fields(study))
    if form.is_valid():
        with refusal_on(form):
            saved = consents.add_consent(study, access.actor, **form.cleaned_data)
            done = "Nothing changed." if saved == current else f"Saved version {saved.number}."
            messages.success(request, done)
            return redirect("study:consent", study.slug)
    agreed = dict(study.participants.people().values_list("consent").annotate(Count("pk")))
    return access.tab(
        "consent",
        "study/consent",
        "Consent form",
        form=form,
        consent=current,
        placeholders=consents.placeholders(current) if current else [],
        versions=[(v, agreed.get(v.pk, 0)) for v in study.consents.defer("text")],
    )


@study_view()
def version(request: HttpRequest, study: Study, access: Access, number: int) -> HttpResponse:
    consent = get_object_or_404(study.consents, number=number)
    return access.tab(
        "consent", "study/consent_version", f"Consent form, version {number}", consent=consent
    )


@study_view()
def packet(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    consent = study.consents.first()
    return access.tab(
        "consent",
        "study/packet",
        "Packet for the ethics board",
        consent=consent,
        problems=consents.consent_problems(consent),
        screens=screens(study),
    )

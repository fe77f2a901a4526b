"""The consent editor, and the packet for the ethics board."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from predictor.admin.refusals import refusal_on
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.language.codes import SHIPPED, is_shipped, name_of, primary
from sense_study.survey.models import ConsentVersion, Study
from sense_study.survey.pages.packet import packet_screens
from sense_study.survey.pages.packet_items import packet_items
from sense_study.survey.running.content import content_of
from sense_study.survey.studies import consent as consents
from sense_study.survey.studies.duration import estimated_minutes
from sense_study.survey.studies.merging import merge
from sense_study.survey.studies.renewing import consent_is_in
from sense_study.survey.studies.stated_length import in_words


class ConsentForm(forms.ModelForm):
    timed = forms.BooleanField(label="I have timed the study", required=False)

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

    def __init__(self, data: Any, study: Study, afresh: bool) -> None:
        initial = consents.proposed_fields(study)
        if afresh:
            initial["text"] = consents.template_fields(study, study.language)["text"]
        super().__init__(data, initial=initial)
        self.fields["minimum_age"].widget.attrs["min"] = 1
        self.fields["timed"].help_text = (
            f"We estimate {in_words(estimated_minutes(study))}. Tick this if you measured "
            "something else, and the text gives your figure."
        )
        current = study.consents.first()
        merge(self, consents.fields_of(current) if current else {})


@transaction.atomic
def _save(request: HttpRequest, study: Study, access: Access) -> ConsentForm:
    study.lock()
    current = study.consents.first()
    form = ConsentForm(request.POST, study, "template" in request.GET)
    if form.is_valid():
        with refusal_on(form):
            fields = {name: form.cleaned_data[name] for name in consents.FIELDS}
            saved = consents.add_consent(study, access.actor, **fields)
            done = "Nothing changed." if saved == current else f"Saved version {saved.number}."
            messages.success(request, done)
    return form


@study_view()
def edit(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    afresh = "template" in request.GET
    form = _save(request, study, access) if request.POST else ConsentForm(None, study, afresh)
    if form.is_valid():
        return redirect("study:consent", study.slug)
    current = study.consents.first()
    others = (code for code in SHIPPED if code != primary(study.language))
    agreed = dict(study.participants.people().values_list("consent").annotate(Count("pk")))
    return access.tab(
        "consent",
        "study/consent",
        "Consent form",
        form=form,
        consent=current,
        language=name_of(study.language),
        translated=primary(study.language) != "en",
        shipped=is_shipped(study.language),
        left_in=next((SHIPPED[code] for code in others if consent_is_in(study, code)), ""),
        placeholders=consents.placeholders(current) if current else [],
        length_problem=consents.length_problem(current) if current else "",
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
    consent, shown = study.consents.first(), content_of(study)
    return access.tab(
        "consent",
        "study/packet",
        "Packet for the ethics board",
        consent=consent,
        problems=consents.consent_problems(consent),
        screens=packet_screens(study, shown),
        asks=packet_items(study, shown),
    )

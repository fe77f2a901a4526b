"""The tab for the participants' language, and for rewording what they are told."""

from typing import Any

from django import forms
from django.conf.locale import LANG_INFO
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from predictor.admin.refusals import refusal_on
from predictor.sense.files.reading import listening
from predictor.uploads import on_disk
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.language.codes import SHIPPED, is_shipped, name_of, primary
from sense_study.survey.models import Study
from sense_study.survey.studies import rewording, translating
from sense_study.survey.studies.merging import merge


class LanguageForm(forms.Form):
    language = forms.CharField(
        label="Participants’ language",
        widget=forms.TextInput({"list": "languages", "autocomplete": "off"}),
        help_text="Any language’s code, such as de, pl or pt-BR. Instructions, a debrief, prompts "
        "and a consent form that you have not edited change with it.",
    )
    english_allowed = forms.BooleanField(
        label="The study may open with some texts untranslated", required=False
    )


class FileForm(forms.Form):
    file = forms.FileField(label="The filled-in table", help_text="CSV or Excel.")


class TextsForm(forms.Form):
    def __init__(self, data: Any, study: Study, editable: bool = True) -> None:
        wording = study.wording
        super().__init__(data, initial=wording.own)
        self.study, self.pages = study, rewording.pages_of(study)
        self.slots = {slot.name: slot for page in self.pages for slot in page.slots}
        for name, slot in self.slots.items():
            shape = {"rows": 1 + len(slot.usual) // 50, "lang": wording.language, "dir": "auto"}
            self.fields[name] = forms.CharField(
                label=slot.usual, widget=forms.Textarea(shape), required=False, help_text=slot.note
            )
            self.fields[name].disabled = not editable
        merge(self)
        self.fields["written_for"] = forms.CharField(
            widget=forms.HiddenInput, initial=study.language
        )

    def clean(self) -> None:
        for name, slot in self.slots.items():
            with refusal_on(self, name):
                slot.checked(self.cleaned_data.get(name, ""))
        if primary(self.data.get("written_for", "")) != primary(self.study.language):
            self.data["written_for"] = self.study.language  # type: ignore[index]
            raise forms.ValidationError(
                f"Nothing was saved: the language has changed to {name_of(self.study.language)} "
                "since you opened this page. Save again to use these texts for it."
            )

    def groups(self) -> list[dict[str, Any]]:
        own, left = self.study.wording.own, set(rewording.untranslated(self.study))
        return [
            {
                "page": page,
                "rows": [(slot, self[slot.name]) for slot in page.slots],
                "reworded": len(names & own.keys()),
                "left": len(names & left),
                "wrong": bool(names & self.errors.keys()),
            }
            for page in self.pages
            for names in [{slot.name for slot in page.slots}]
        ]


@study_view()
def tab(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    sent: dict[str, Any] = {}
    if (part := request.POST.get("part", "")) in _PARTS:
        sent[part] = _PARTS[part](request, study, access)
        if not sent[part].errors:
            return redirect("study:language", study.slug)
        study.refresh_from_db()
    fixed = study.may_have_been_seen()
    editable = access.can_edit and not fixed
    now = {"language": study.language, "english_allowed": study.english_allowed}
    others = {code: name_of(code) for code in LANG_INFO if not is_shipped(code)}
    return access.tab(
        "language",
        "study/language",
        "Language and wording",
        editable=editable,
        fixed=fixed,
        language_name=name_of(study.language),
        translated=is_shipped(study.language) and primary(study.language) != "en",
        english_left=rewording.english_left(study),
        shipped=SHIPPED,
        others=others,
        language_form=sent.get("language") or LanguageForm(initial=now),
        file_form=sent.get("file") or FileForm(),
        form=sent.get("texts") or TextsForm(None, study, editable),
    )


def _choose(request: HttpRequest, study: Study, access: Access) -> forms.Form:
    form = LanguageForm(request.POST)
    if form.is_valid():
        with refusal_on(form, "language"), transaction.atomic():
            # In this order, so that another language takes back the leave.
            rewording.allow_english(study, access.actor, form.cleaned_data["english_allowed"])
            rewording.change_language(study, access.actor, form.cleaned_data["language"])
            messages.success(request, f"The study’s language is {name_of(study.language)}.")
    return form


def _upload(request: HttpRequest, study: Study, access: Access) -> forms.Form:
    form, heard = FileForm(request.POST, request.FILES), list[object]()
    if form.is_valid():
        with refusal_on(form, "file"), listening(heard.append), on_disk(form.cleaned_data) as paths:
            assert paths["file"]
            changed = translating.reword_from(study, access.actor, paths["file"])
            messages.success(request, f"{heard[0]} Texts changed: {changed}.")
    return form


@transaction.atomic
def _save(request: HttpRequest, study: Study, access: Access) -> forms.Form:
    study.lock()
    form = TextsForm(request.POST, study)
    if form.is_valid():
        with refusal_on(form):
            typed = {name: form.cleaned_data[name] for name in form.slots if name in request.POST}
            changed = rewording.reword(study, access.actor, typed)
            messages.success(request, f"Texts changed: {changed}.")
    return form


# Not named "action": in a browser such a field hides the form's own address from forms.js.
_PARTS = {"language": _choose, "file": _upload, "texts": _save}


@study_view()
def download(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    response = HttpResponse(translating.FOR_EXCEL, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{study.slug}-texts.csv"'
    translating.write_texts(response, study)  # type: ignore[arg-type]
    return response

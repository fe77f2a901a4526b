"""The page on which a draft's prompts and labels are edited."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from predictor.admin.refusals import refusal_on
from sense_study.survey.admin.tabs import Access, paged, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.merging import merge
from sense_study.survey.studies.prompts import Prompt, prompts_of, reword, why_fixed


class PromptsForm(forms.Form):
    def __init__(self, data: Any, study: Study, prompts: Sequence[Prompt], fixed: bool) -> None:
        super().__init__(data)
        self.prompts = prompts
        for prompt in prompts:
            self.fields[f"prompt_{prompt.first}"] = forms.CharField(
                label="Question", initial=prompt.text, disabled=fixed, required=not fixed
            )
            if "labels" in study.stimuli.task.takes:
                self.fields[f"labels_{prompt.first}"] = forms.CharField(
                    label="Labels", initial=prompt.labels, disabled=fixed, required=False
                )
        merge(self)

    def rows(self) -> list[tuple[Prompt, list[forms.BoundField]]]:
        return [
            (prompt, [self[name] for name in _names(prompt) if name in self.fields])
            for prompt in self.prompts
        ]

    def changes(self) -> dict[Prompt, tuple[str, str]]:
        data = self.cleaned_data
        return {p: (data[_names(p)[0]], data.get(_names(p)[1], "")) for p in self.prompts}


def _names(prompt: Prompt) -> tuple[str, str]:
    return f"prompt_{prompt.first}", f"labels_{prompt.first}"


@study_view()
def edit(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    def form_of(data: Any) -> PromptsForm:
        fixed = bool(why_fixed(study)) or not access.can_edit
        return PromptsForm(data, study, paged(request, prompts_of(study.stimuli)), fixed)

    if request.method == "POST":
        with transaction.atomic():
            study.lock()
            if (form := form_of(request.POST)).is_valid():
                with refusal_on(form):
                    reword(study, access.actor, form.changes())
        if not form.errors:
            messages.success(request, "The prompts are saved.")
            return redirect("stimuli:review", study.slug)
    else:
        form = form_of(None)
    return access.tab("stimuli", "stimuli/prompts", "Prompts", form=form, fixed=why_fixed(study))

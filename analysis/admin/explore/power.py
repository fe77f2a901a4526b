"""Planning a study's size."""

import re
from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from analysis.admin.explore.outcome import outcome
from analysis.stats.defaults import EFFECT
from analysis.stats.power.plan import Plan
from analysis.work.explore import simulate_power
from predictor.admin.page import page, researcher, start
from predictor.admin.refusals import refusal_on
from sense_study.survey.studies.access import Actor


class Numbers(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        # A comma with no space after it may be a list's or a thousand's, so it is refused.
        numbers = re.split(r"[,;]?\s+|;", super().clean(value).rstrip(",;"))
        if not all(re.fullmatch(r"[1-9][0-9]{0,8}", number) for number in numbers):
            raise forms.ValidationError("Give whole numbers with spaces between, as in: 200 1000")
        return [int(number) for number in numbers]


class StudyByName(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return obj.slug  # studies often share a title


class PowerForm(forms.Form):
    effect = forms.FloatField(
        required=False,
        min_value=-1,
        max_value=1,
        help_text="The true correlation of a word's rating with its appeal. "
        f"Leave empty for {EFFECT}, which is near the paper's.",
    )
    study: forms.Field = StudyByName(
        None,
        label="Or take it from a study",
        required=False,
        to_field_name="slug",
        empty_label="No study",
    )
    modality = forms.CharField(
        label="That study's modality",
        required=False,
        max_length=100,
        help_text="Leave empty for the mean over its modalities.",
    )
    word_sd = forms.FloatField(
        label="Spread among words",
        required=False,
        help_text="Leave empty for that study's, or for about the paper's.",
    )
    participants = Numbers(initial=" ".join(map(str, Plan.participants)))
    questions = Numbers(label="Questions per modality", initial=" ".join(map(str, Plan.questions)))
    per_participant = forms.IntegerField(
        label="Of which one person answers", initial=Plan.per_participant
    )
    targets = forms.IntegerField(label="Targets in a question", initial=Plan.targets)
    distractors = forms.IntegerField(label="Distractors in a question", initial=Plan.distractors)
    modalities = forms.IntegerField(label="Modalities or forms tested", initial=Plan.modalities)

    def __init__(self, user: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["study"].queryset = Actor.of(user).studies().order_by("slug")  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if data["effect"] is not None and data["study"]:
            raise forms.ValidationError("Either type an effect or choose a study, but not both.")
        with refusal_on(self):
            data["plan"] = Plan(**{field.name: data[field.name] for field in fields(Plan)})
        return data


@researcher
def plan(request: HttpRequest) -> HttpResponse:
    shown = outcome(request, simulate_power)
    initial = _as_typed(shown["job"].params) if "job" in shown else {}
    if "study" in request.GET:
        shown, initial = (
            {},
            initial
            | {"study": request.GET["study"], "effect": None, "modality": "", "word_sd": None},
        )
    form = PowerForm(request.user, request.POST or None, initial=initial)
    if form.is_valid():
        data = form.cleaned_data
        params = {name: data[name] for name in ("effect", "modality", "word_sd")}
        params |= {"study": data["study"] and data["study"].slug, "plan": asdict(data["plan"])}
        scope = data["study"].job_scope if data["study"] else ""
        return start(request, simulate_power, "Simulate power", params, scope=scope)
    shown = {} if form.is_bound else shown
    return page(request, "admin/explore/power.html", "Plan a study's size", form=form, **shown)


def _as_typed(params: dict[str, Any]) -> dict[str, Any]:
    lists = {
        name: " ".join(map(str, params["plan"][name])) for name in ("participants", "questions")
    }
    return params | params["plan"] | lists

"""Planning a study's size."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from analysis.admin.explore.outcome import outcome
from analysis.admin.planning.rehearsal import sd_field
from analysis.stats.defaults import MEAN_SD
from analysis.stats.power.plan import SHAPE, Plan, usual
from analysis.work.explore import simulate_power
from predictor.admin.page import page, researcher, start
from predictor.admin.refusals import refusal_on
from predictor.sense.questions import TASKS
from predictor.sense.selection.size import PAPER_EFFECT, SLOPE_SD, WORD_SD
from sense_study.survey.studies.access import Actor


class Numbers(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        if not (text := super().clean(value)):
            return []
        # A comma with no space after it may be a list's or a thousand's, so it is refused.
        numbers = re.split(r"[,;]?\s+|;", text.rstrip(",;"))
        if not all(re.fullmatch(r"[1-9][0-9]{0,8}", number) for number in numbers):
            raise forms.ValidationError("Give whole numbers with spaces between, as in: 200 1000")
        return [int(number) for number in numbers]


class StudyByName(forms.ModelChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(None, required=False, to_field_name="slug", **options)

    def label_from_instance(self, obj: Any) -> str:
        return obj.slug  # studies often share a title


def _count(label: str, default: object, field: Any = forms.IntegerField) -> forms.Field:
    return field(label=label, required=False, help_text=f"If empty: {default}.")


GROUPS = {
    "The study": ("design", "participants", "per_participant", "predictor"),
    "The effect": ("effect", "study", "modality", "word_sd", "slope_sd", "mean_sd"),
    "The shape, if you chose no study’s questions": tuple(
        name for name in SHAPE if "participant" not in name
    ),
}


class PowerForm(forms.Form):
    design = StudyByName(label="Use the questions of", empty_label="No study: the shape below")
    participants = _count("Numbers of people", usual("participants"), Numbers)
    per_participant = _count(
        "Questions that one answers per dimension", f"the study’s, or {usual('per_participant')}"
    )
    predictor = forms.CharField(
        required=False, max_length=200, help_text="A variable. If empty: the study’s planned one."
    )
    effect = forms.FloatField(
        required=False,
        min_value=-1,
        max_value=1,
        help_text="The true correlation of an item’s appeal with the predictor. "
        f"If empty: the study’s planned one, or the paper’s {PAPER_EFFECT}.",
    )
    study = StudyByName(label="Or take it from the answers to", empty_label="No study")
    modality = forms.CharField(
        label="On the dimension",
        required=False,
        max_length=100,
        help_text="If empty: the mean over its dimensions.",
    )
    word_sd = sd_field("Items differ by", f"In logits. If empty: that study’s, or {WORD_SD}.")
    slope_sd = sd_field("People differ in the effect by", f"If empty: that study’s, or {SLOPE_SD}.")
    mean_sd = sd_field("And in their mean on a scale by", f"If empty: that study’s, or {MEAN_SD}.")
    questions = _count("Questions per dimension", usual("questions"), Numbers)
    task = forms.ChoiceField(
        required=False,
        choices=[("", f"The earlier study’s, or {Plan.task}"), *((name, name) for name in TASKS)],
    )
    targets = _count("Targets in a question", Plan.targets)
    distractors = _count("Distractors in a question", Plan.distractors)
    items = _count("Items per dimension", "each question has its own")
    points = _count("Points of a scale", Plan.points)
    modalities = _count("Dimensions or forms tested", Plan.modalities)

    def __init__(self, user: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in "design", "study":
            self.fields[name].queryset = Actor.of(user).studies().order_by("slug")  # type: ignore[attr-defined]

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in GROUPS.items()]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if data["effect"] is not None and data["study"]:
            raise forms.ValidationError("Either type an effect or choose a study, but not both.")
        data["plan"] = {name: data.pop(name) for name in SHAPE}
        if data["design"]:
            data["plan"] = {
                name: data["plan"][name] for name in ("participants", "per_participant")
            }
        with refusal_on(self):
            Plan.given(**data["plan"])
        return data


@researcher
def plan(request: HttpRequest) -> HttpResponse:
    shown = outcome(request, simulate_power)
    initial = _as_typed(shown["job"].params) if "job" in shown else {}
    if "study" in request.GET:
        kept = {name: initial[name] for name in SHAPE if name in initial}
        shown, initial = {}, kept | {"study": request.GET["study"]}
    form = PowerForm(request.user, request.POST or None, initial=initial)
    if form.is_valid():
        data = form.cleaned_data
        params = data | {name: data[name] and data[name].slug for name in ("design", "study")}
        about = data["study"] or data["design"]  # a withdrawal must reach what holds answers
        scope = about.job_scope if about else ""
        return start(request, simulate_power, "Simulate power", params, scope=scope)
    shown = {} if form.is_bound else shown
    return page(request, "admin/explore/power.html", "Plan a study's size", form=form, **shown)


def _as_typed(params: dict[str, Any]) -> dict[str, Any]:
    shape = {
        name: " ".join(map(str, value)) if isinstance(value, list) else value
        for name, value in params["plan"].items()
    }
    return params | shape

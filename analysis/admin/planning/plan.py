"""A study's Plan tab: the planned analysis, and the preregistration."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.http import content_disposition_header

from predictor.admin.refusals import refusal_on
from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_PLAN_LENGTH
from predictor.sense.selection.size import PAPER_EFFECT
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.merging import merge

_PREDICTORS_OFFERED = 3


class PlanForm(forms.Form):
    hypothesis = forms.CharField(
        required=False,
        max_length=MAX_PLAN_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text="What you expect to find, and in which direction.",
    )
    expected_effect = forms.FloatField(
        required=False,
        min_value=-1,
        max_value=1,
        help_text="The first predictor’s correlation with an item’s appeal, for power and "
        "rehearsals. For categories, above 0 means that those later in the alphabet score higher. "
        f"If empty, power is for the paper’s {PAPER_EFFECT}.",
    )

    def __init__(self, data: Any, study: Study, choices: list[str], default: str) -> None:
        super().__init__(data, initial=study.present_plan())
        self.slots = [
            f"predictor_{at}" for at in range(max(_PREDICTORS_OFFERED, len(study.predictors) + 1))
        ]
        for at, slot in enumerate(self.slots):
            self.fields[slot] = forms.ChoiceField(
                label="In the same model" if at else "Predictor",
                required=False,
                choices=[("", "Nothing more" if at else default), *((n, n) for n in choices)],
            )
        self.initial.update(zip(self.slots, study.predictors, strict=False))
        self.order_fields(["hypothesis", *self.slots])
        merge(self)

    def changes(self, own: list[str]) -> dict[str, Any]:
        """Predictors added to the design's `own` leave that one first."""
        first, *others = (self.cleaned_data[slot] for slot in self.slots)
        predictors = list(filter(None, [first, *others]))
        if predictors and not first:
            predictors = own + predictors
        stated = {name: self.cleaned_data[name] for name in ("hypothesis", "expected_effect")}
        return stated | {"predictors": predictors}


@study_view()
def plan(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    from analysis.people.reading import study_design
    from analysis.planning.planned import expectation, planned_analysis
    from analysis.planning.stating import checked, state_plan
    from analysis.stats.effects.terms import main_model, predictors_in, variable

    design, choices, form = study_design(study), [], None
    for name in predictors_in(design):
        with suppress(SenseError):  # such as free text
            if variable(design, name).values.nunique() > 1:
                choices.append(name)
    own = main_model(design)
    default = f"As designed: {own[0]}" if own else "None: describe the scores"
    if request.method == "POST":
        form = PlanForm(request.POST, study, choices, default)
        with refusal_on(form):
            changes = checked(study, **form.changes(own)) if form.is_valid() else {}
            with transaction.atomic():
                before = study.present_plan()
                study.lock()
                if study.present_plan() != before:
                    raise SenseError("Someone changed the plan just now. Save again.")
                state_plan(study, access.actor, changes)
        if not form.errors:
            messages.success(request, "The plan is saved.")
            return redirect("planning:plan", study.slug)
    elif access.can_edit and not study.frozen:
        form = PlanForm(None, study, choices, default)
    found = planned_analysis(study, design, simulated=not study.frozen)
    context = {"form": form, "plan": found, "testable": bool(study.predictors or own)}
    expected = expectation(design, study.predictors, study.expected_effect)
    return access.tab("plan", "planning/plan", "Plan", expected=expected, **context)


@study_view()
def preregister(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    """Drafted at each request, so that it is never behind the settings."""
    from analysis.planning.preregistration import preregistration

    draft = preregistration(study)
    if "download" not in request.GET:
        return access.tab("plan", "planning/preregistration", "Preregistration", draft=draft)
    saved_as = content_disposition_header(True, f"{study.slug}-preregistration.md")
    headers = {"Content-Disposition": saved_as}
    return HttpResponse(draft.text, "text/markdown; charset=utf-8", headers=headers)


app_name = "planning"
urlpatterns = [
    path("studies/<slug:slug>/plan/", plan, name="plan"),
    path("studies/<slug:slug>/plan/preregistration/", preregister, name="preregister"),
]

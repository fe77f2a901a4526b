"""A study's tab on which models are compared."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from analysis.admin.explore.outcome import outcome
from analysis.work.explore import compare_models
from predictor.admin.model_forms import model_choices
from predictor.admin.page import page, researcher
from predictor.jobs import enqueue
from predictor.sense.models.store import DEFAULT_MODEL
from sense_study.survey.studies.access import study_for


class CompareForm(forms.Form):
    models = forms.MultipleChoiceField(
        choices=model_choices,
        initial=[DEFAULT_MODEL],
        widget=forms.CheckboxSelectMultiple,
        help_text="The ratings that the study was designed with are always compared too.",
    )
    simulated = forms.BooleanField(label="Rehearse with the simulated people", required=False)


@researcher
def compare(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug)
    shown = outcome(request, compare_models, study.job_scope)
    data = request.POST if request.method == "POST" else None
    form = CompareForm(data, initial=shown["job"].params if shown else {})
    if form.is_valid():
        title, params = f"Compare models on {slug}", form.cleaned_data | {"slug": slug}
        job = enqueue(
            compare_models, title, params, owner=request.user, scope=study.job_scope, lane="long"
        )
        return redirect(job)
    context = {"study": study, "tab": "compare", "form": form} | ({} if form.is_bound else shown)
    return page(request, "admin/explore/compare.html", "Compare models", **context)

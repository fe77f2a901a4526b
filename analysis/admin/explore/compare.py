"""A study's tab on which models are compared."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from analysis.admin.explore.outcome import outcome
from analysis.explore.teachers import words_language
from analysis.work.explore import compare_models
from analysis.work.stamp import out_of_date
from predictor.admin.model_forms import model_choices
from predictor.admin.page import unless
from predictor.sense.models.store import models_for, why_no_rating
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Role


class CompareForm(forms.Form):
    models = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple,
        help_text="Any ratings that the study was designed with are compared too.",
    )
    simulated = forms.BooleanField(label="Rehearse with the simulated people", required=False)

    def __init__(self, data: Any, initial: dict[str, Any], language: str) -> None:
        super().__init__(data, initial=initial)
        self.fields["models"].choices = model_choices(language)  # type: ignore[attr-defined]


@study_view(changes=Role.VIEWER)
@unless(why_no_rating)
def compare(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    shown = outcome(request, compare_models, study.job_scope)
    data = request.POST if request.method == "POST" else None
    asked = set(study.stimuli.questions.order_by().values_list("modality", flat=True).distinct())
    language = words_language(study)
    able = [card["name"] for card in models_for(language) if asked.intersection(card["dimensions"])]
    usual = {"models": able[:1]}
    form = CompareForm(data, shown["job"].params if "job" in shown else usual, language)
    if form.is_valid():
        title, params = f"Compare models on {study.slug}", form.cleaned_data | {"slug": study.slug}
        return access.start(compare_models, title, params)
    shown = {} if form.is_bound else shown
    if job := shown.get("job"):
        shown["stale"] = out_of_date(job, study, job.params["simulated"])
    return access.tab("compare", "explore/compare", "Compare models", form=form, able=able, **shown)

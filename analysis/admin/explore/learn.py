"""The page on which a model learns from a study."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from analysis.explore.teachers import check_learning, pupils_of, words_language
from analysis.work.explore import learn_model
from predictor.admin.model_forms import as_name, model_choices
from predictor.admin.page import unless
from predictor.admin.refusals import refusal_on
from predictor.sense.models.store import MODELS, SIMULATED, why_no_rating
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Role


class LearnForm(forms.Form):
    """Every field has a default, so that the button on the results needs none."""

    name = forms.CharField(
        required=False,
        help_text="Every researcher here can see the name and the dimensions, and use the model. "
        "Left empty, it is “learned” with a number.",
    )
    base = forms.ChoiceField(label="Begin from", required=False)
    others = forms.MultipleChoiceField(
        label="Also learn from", required=False, widget=forms.CheckboxSelectMultiple
    )
    simulated = forms.BooleanField(label="Rehearse with the simulated people", required=False)

    def __init__(self, data: Any, access: Access) -> None:
        super().__init__(data)
        language = words_language(access.study)
        self.fields["base"].choices = model_choices(language)  # type: ignore[attr-defined]
        others = access.actor.studies(Role.EDITOR).exclude(pk=access.study.pk).exclude(is_demo=True)
        if choices := list(others.order_by("slug").values_list("slug", "slug")):
            self.fields["others"].choices = choices  # type: ignore[attr-defined]
        else:
            del self.fields["others"]


@study_view()
@unless(why_no_rating)
def learn(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    form = LearnForm(request.POST if request.method == "POST" else None, access)
    if form.is_valid():
        data = form.cleaned_data
        studies = [study, *Study.objects.filter(slug__in=data.get("others", ()))]
        base, simulated = data["base"], data["simulated"]
        name = as_name(data["name"]) or MODELS.free_name(f"{SIMULATED} " * simulated + "learned")
        with refusal_on(form):
            base = check_learning(name, studies, base, simulated)
            keys = [each.pk for each in studies]
            params = {"name": name, "keys": keys, "model": base, "simulated": simulated}
            return access.start(learn_model, f"Teach {name}", params)
    title = "Teach a model"
    return access.tab("results", "explore/learn", title, form=form, pupils=pupils_of(study))

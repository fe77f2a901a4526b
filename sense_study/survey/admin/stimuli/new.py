"""The form that designs a study, and its job."""

from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from predictor.admin.page import page, researcher
from predictor.jobs import enqueue
from predictor.sense.errors import SenseError
from predictor.sense.modalities import label
from predictor.sense.selection.settings import DEFAULTS, MAX_SEED, Settings
from sense_study.survey import work
from sense_study.survey.studies.creating import check_new_slug
from sense_study.survey.studies.designing import lane_for, usable_pools


class DesignForm(forms.Form):
    slug = forms.CharField(
        label="Short name",
        help_text="It goes in the study's link. Use letters, digits and hyphens, as in pilot-1.",
    )
    title = forms.CharField(
        max_length=200,
        initial="A study of made-up words",
        help_text="Participants see this. You can change it until the study opens.",
    )
    pool = forms.ChoiceField(label="Pool of words")
    preset = forms.ChoiceField(
        label="How to choose the words",
        widget=forms.RadioSelect,
        choices={
            "matched": "Matched (recommended): targets and distractors alike in length, "
            "wordlikeness and endings, and no word twice",
            "paper": "The paper's rule: the highest-rated words against random distractors, "
            "unmatched",
        },
    )
    modalities = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Leave them all unticked to ask about every modality of the pool.",
    )
    questions = forms.IntegerField(
        label="Questions per modality",
        min_value=1,
        help_text="More questions can add more power than more people.",
    )
    per_participant = forms.IntegerField(
        label="Questions per person", min_value=1, help_text="From each modality."
    )
    targets = forms.IntegerField(
        label="Targets per question", min_value=1, help_text="People choose this many words."
    )
    distractors = forms.IntegerField(label="Distractors per question", min_value=1)
    seed = forms.IntegerField(
        min_value=0, max_value=MAX_SEED, help_text="Another number gives other words."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.pools = usable_pools()
        self["pool"].field.choices = [  # type: ignore[attr-defined]
            (name, f"{name}, rated by {record['model']}") for name, record in self.pools.items()
        ]
        self["modalities"].field.choices = {  # type: ignore[attr-defined]
            name: label(name) for record in self.pools.values() for name in record["dimensions"]
        }

    def clean_slug(self) -> str:
        try:
            check_new_slug(self.cleaned_data["slug"])
        except SenseError as error:
            raise forms.ValidationError(str(error)) from error
        return self.cleaned_data["slug"]

    def clean(self) -> None:
        if not self.errors:
            chosen = {field.name: self.cleaned_data[field.name] for field in fields(Settings)}
            try:
                Settings(**chosen).within(self.pools[self.cleaned_data["pool"]]["dimensions"])
            except SenseError as error:
                raise forms.ValidationError(str(error)) from error


@researcher
def new(request: HttpRequest) -> HttpResponse:
    initial = asdict(DEFAULTS) | {"pool": request.GET.get("pool")}
    form = DesignForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        chosen = form.cleaned_data
        title, lane = f"Design {chosen['slug']}", lane_for(chosen["pool"])
        return redirect(enqueue(work.design, title, chosen, owner=request.user, lane=lane))
    return page(request, "admin/stimuli/new.html", "Design a study", form=form)

"""The form that designs a study, and its job."""

from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from predictor.admin.page import page, researcher, start
from predictor.admin.refusals import refusal_on
from predictor.sense.limits import MAX_SEED
from predictor.sense.modalities import label
from predictor.sense.pools.store import POOLS
from predictor.sense.selection.settings import DEFAULTS, Settings
from sense_study.survey import work
from sense_study.survey.admin.naming import NewStudyForm
from sense_study.survey.studies.access import Actor


class DesignForm(NewStudyForm):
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
    exclude_study = forms.MultipleChoiceField(
        label="Leave out the words of",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="For people who may have taken those studies. Near twins are left out too.",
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
        min_value=0, max_value=MAX_SEED, help_text="Another number changes some of the words."
    )

    def __init__(self, actor: Actor, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        slugs = actor.studies().order_by("slug").values_list("slug", "slug")
        self["exclude_study"].field.choices = slugs  # type: ignore[attr-defined]
        self.pools = POOLS.readable()
        self["pool"].field.choices = [  # type: ignore[attr-defined]
            (name, f"{name}, rated by {record['model']}") for name, record in self.pools.items()
        ]
        self["modalities"].field.choices = {  # type: ignore[attr-defined]
            name: label(name) for record in self.pools.values() for name in record["dimensions"]
        }

    def clean(self) -> None:
        if not self.errors:
            chosen = {field.name: self.cleaned_data[field.name] for field in fields(Settings)}
            with refusal_on(self):
                Settings(**chosen).within(self.pools[self.cleaned_data["pool"]]["dimensions"])


@researcher
def new(request: HttpRequest) -> HttpResponse:
    initial = asdict(DEFAULTS) | {"pool": request.GET.get("pool")}
    data = request.POST if request.method == "POST" else None
    form = DesignForm(Actor.of(request.user), data, initial=initial)
    if form.is_valid():
        chosen = form.cleaned_data
        title, lane = f"Design {chosen['slug']}", work.lane_for(chosen["pool"])
        return start(request, work.design, title, chosen, lane=lane)
    return page(request, "admin/stimuli/new.html", "Design a study", form=form)

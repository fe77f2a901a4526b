"""The form that designs a study, and its job."""

from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse

from predictor.admin.language_field import shipped_language_field
from predictor.admin.page import page, researcher, start
from predictor.admin.refusals import refusal_on
from predictor.sense.limits import MAX_PLANNED_PARTICIPANTS, MAX_SEED
from predictor.sense.modalities import label
from predictor.sense.pools.store import POOLS
from predictor.sense.pools.wanted import wanted_pool
from predictor.sense.selection.settings import DEFAULTS, Settings
from predictor.sense.selection.size import PEOPLE, Size, sized
from predictor.sense.words.languages import language_of
from sense_study.survey import work
from sense_study.survey.admin.naming import NewStudyForm
from sense_study.survey.studies.access import Actor


class SizeForm(forms.Form):
    """The fields that decide a study's size and power."""

    language = shipped_language_field(
        "Automatic is the pool's, or English. The first study in a language takes a few minutes "
        "to make its pool, which later ones share. Participants' pages follow this language."
    )
    pool = forms.ChoiceField(
        label="Pool of words",
        required=False,
        help_text="Automatic takes the language's usual pool or, in English under the paper's "
        "rule, the one made with the paper's own word lists and model.",
    )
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
    people = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_PLANNED_PARTICIPANTS,
        help_text="How many you expect to finish. This sets no quota.",
    )
    questions = forms.IntegerField(
        label="Questions per modality",
        required=False,
        min_value=1,
        help_text="Leave it empty for the fewest that give 80% power, or 4 under the paper's rule.",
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

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        pools = POOLS.readable()
        self["pool"].field.choices = [  # type: ignore[attr-defined]
            ("", "Automatic"),
            *(
                (name, f"{name}: {language_of(pool).name}, rated by {pool['model']}")
                for name, pool in pools.items()
            ),
        ]
        self["modalities"].field.choices = {  # type: ignore[attr-defined]
            name: label(name) for record in pools.values() for name in record["dimensions"]
        }

    def clean_people(self) -> int:
        return self.cleaned_data["people"] or PEOPLE

    def clean(self) -> None:
        if not self.errors:
            data = self.cleaned_data
            chosen = {field.name: data[field.name] for field in fields(Settings)}
            with refusal_on(self):
                wanted = wanted_pool(data["language"], pool=data["pool"], preset=data["preset"])
                data["pool"] = wanted.pool
                settings = sized(wanted.dimensions, data["people"], **chosen)
                self.size = Size.of(settings, data["people"])

    def told(self) -> str:
        if self.is_valid():
            return self.size.told()
        return " ".join(map(str, self.non_field_errors())) or "Check the numbers to see the power."


class DesignForm(NewStudyForm, SizeForm):
    title = forms.CharField(
        max_length=200,
        required=False,
        help_text="Participants see this. Empty means “A study of made-up words”, translated.",
    )
    exclude_study = forms.MultipleChoiceField(
        label="Leave out the words of",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="For people who may have taken those studies. Near twins are left out too.",
    )

    def __init__(self, actor: Actor, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        slugs = actor.studies().order_by("slug").values_list("slug", "slug")
        self["exclude_study"].field.choices = slugs  # type: ignore[attr-defined]


@researcher
def new(request: HttpRequest) -> HttpResponse:
    initial = asdict(DEFAULTS) | {"people": PEOPLE, "questions": None}
    initial["pool"] = request.GET.get("pool", "")
    data = request.POST if request.method == "POST" else None
    form = DesignForm(Actor.of(request.user), data, initial=initial)
    if form.is_valid():
        chosen = form.cleaned_data
        title, lane = f"Design {chosen['slug']}", work.lane_for(chosen["pool"])
        return start(request, work.design, title, chosen, lane=lane)
    told = SizeForm(data or initial).told()
    return page(request, "admin/stimuli/new.html", "Design a study", form=form, size=told)


@researcher
def size(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"text": SizeForm(request.GET).told()})

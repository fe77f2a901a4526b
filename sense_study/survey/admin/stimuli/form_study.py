"""From chosen candidates to a draft study."""

from copy import deepcopy
from dataclasses import asdict
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from predictor.admin.language_field import model_field, shipped_language_field
from predictor.admin.page import page, researcher, start
from predictor.admin.refusals import refusal_on
from predictor.sense.models.store import model_for
from predictor.sense.phonesthemes.search import FORM_SETTINGS, hypotheses_within
from predictor.sense.pools.wanted import wanted_pool
from predictor.sense.selection.settings import SHAPE, Settings
from predictor.sense.words.languages import language_named
from sense_study.survey import work
from sense_study.survey.admin.naming import NewStudyForm
from sense_study.survey.admin.stimuli.new import DesignForm


class FormStudyForm(NewStudyForm):
    hypotheses = forms.CharField(
        label="Forms to test",
        widget=forms.Textarea({"rows": 4}),
        help_text="One per line, after its modality: hand_arm:wr- or hand_arm:-ash, or in phonemes "
        "auditory:/sn-/. As a control, add the same form under a modality that it should not suit.",
    )
    language = shipped_language_field("Automatic is English.")
    model = model_field(
        "It must know these modalities. Its ratings are recorded, but choose no word."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {n: deepcopy(DesignForm.base_fields[n]) for n in ("title", *SHAPE)}
        self.fields["questions"] = forms.IntegerField(
            label="Questions per form",
            min_value=1,
            help_text="More questions can add more power than more people.",
        )
        self.fields["per_participant"].label = "Questions that one person answers"
        self.fields["per_participant"].help_text = "In each modality, whose forms share them."
        self.order_fields(["hypotheses", "slug", "title", "language", *SHAPE, "model"])

    def clean_hypotheses(self) -> list[str]:
        return [line for line in self.cleaned_data["hypotheses"].splitlines() if line.strip()]

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors:
            with refusal_on(self):
                language = language_named(data["language"])
                data["model"] = model_for(language.code, data["model"])
                usual = wanted_pool(language.code, data["model"])
                hypotheses_within(data["hypotheses"], usual.dimensions, language)
                Settings(**{name: data[name] for name in SHAPE})


@researcher
def design(request: HttpRequest) -> HttpResponse:
    ticked = "\n".join(request.GET.getlist("test"))
    initial = asdict(FORM_SETTINGS) | {
        "hypotheses": ticked,
        "language": request.GET.get("language"),
    }
    form = FormStudyForm(request.POST or None, initial=initial)
    if form.is_valid():
        title = f"Design {form.cleaned_data['slug']}"
        return start(request, work.design_forms, title, form.cleaned_data)
    return page(request, "admin/stimuli/form_study.html", "Test forms on people", form=form)

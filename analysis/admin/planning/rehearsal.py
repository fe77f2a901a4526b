"""The form that simulates people, on the Results tab."""

from typing import Any

from django import forms

from analysis.stats.defaults import EFFECT, MAX_SD, MEAN_SD
from predictor.sense.limits import MAX_SIMULATED_PEOPLE
from predictor.sense.selection.size import SLOPE_SD
from sense_study.survey.models import Study


def sd_field(label: str, help_text: str) -> forms.FloatField:
    return forms.FloatField(
        label=label, required=False, min_value=0, max_value=MAX_SD, help_text=help_text
    )


class SimulationForm(forms.Form):
    participants = forms.IntegerField(initial=281, min_value=1, max_value=MAX_SIMULATED_PEOPLE)
    effect = forms.FloatField(
        required=False,
        min_value=-1,
        max_value=1,
        help_text="The true correlation of an item’s appeal with the predictor. 0 is no effect.",
    )
    predictor = forms.CharField(
        required=False,
        max_length=200,
        help_text="The variable that has the effect. Leave empty for the plan’s first.",
    )
    slope_sd = sd_field("People differ in the effect by", f"In logits. Usually {SLOPE_SD}.")
    mean_sd = sd_field("People differ in their mean by", f"In logits. Usually {MEAN_SD}.")
    careless = forms.FloatField(
        label="Careless share",
        initial=0,
        min_value=0,
        max_value=1,
        help_text="From 0 to 1. They hurry and pick what comes first, to try your exclusion rules.",
    )
    seed = forms.IntegerField(
        initial=0, min_value=0, help_text="Another number gives other people."
    )

    def __init__(self, study: Study, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        effect = EFFECT if study.expected_effect is None else study.expected_effect
        usual = {"effect": effect, "slope_sd": SLOPE_SD, "mean_sd": MEAN_SD}
        for name, value in (usual | {"participants": study.quota or 281}).items():
            self.fields[name].initial = value
        if study.stimuli.task.relative:
            del self.fields["mean_sd"]

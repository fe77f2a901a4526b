from typing import Any

from django import forms

from analysis.formats.exporting.kinds import FORMATS, OPTIONS, check_options
from predictor.admin.refusals import refusal_on
from sense_study.survey.admin.naming import NewStudyForm


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        choices=[(name, kind.label) for name, kind in FORMATS.items()],
        initial="qualtrics",
        widget=forms.RadioSelect,
    )
    options = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="The first applies to any export of responses, and the next two to Qualtrics' "
        "layout. A bundle never holds recruiter ids.",
    )

    def __init__(self, data: Any, owner: bool) -> None:
        super().__init__(data)
        self.fields["options"].choices = [  # type: ignore[attr-defined]
            (name, meaning[0].upper() + meaning[1:])
            for name, meaning in OPTIONS.items()
            if owner or name != "recruiter_ids"
        ]

    def clean(self) -> None:
        if not self.errors:
            with refusal_on(self, "options"):
                check_options(self.cleaned_data["format"], self.cleaned_data["options"])


class HintsForm(forms.Form):
    """Needed only when an import says so."""

    date_order = forms.ChoiceField(
        required=False,
        choices=[("", "As the file shows"), ("dmy", "Day first"), ("mdy", "Month first")],
        help_text="For dates such as 4/5/2025.",
    )
    time_zone = forms.CharField(
        required=False,
        max_length=60,
        help_text="Such as America/Denver, for a file that names none. Otherwise UTC.",
    )
    consent_column = forms.CharField(
        required=False, max_length=200, help_text="If its name is not “consent”."
    )
    consent_answer = forms.CharField(
        required=False,
        max_length=1000,
        help_text="The answer that means consent, if it is not 1, “Yes”, “I agree” or the like.",
    )
    qsf = forms.FileField(
        label="The survey's QSF",
        required=False,
        help_text="If the file has choice numbers that are not in the order of the design.",
    )


_RESPONSES = "From Qualtrics, as CSV, TSV, XLSX or ZIP, with numbers or choice text."
_NGRAMS = "For the sublexical analysis: a column named ngram, and one for each modality."


class ResponsesForm(forms.Form):
    responses = forms.FileField(required=False, help_text=_RESPONSES)
    ngram_ratings = forms.FileField(label="N-gram ratings", required=False, help_text=_NGRAMS)

    def clean(self) -> None:
        if not (self.errors or any(self.cleaned_data.values())):
            self.add_error("responses", "Choose a file of responses, of n-gram ratings, or both.")


class StudyForm(NewStudyForm):
    design = forms.FileField(
        help_text="One row per word, with the columns question, modality, prompt, word, "
        "role (target or distractor) and rating (0 to 1)."
    )
    responses = forms.FileField(label="Responses (optional)", required=False, help_text=_RESPONSES)
    ngram_ratings = forms.FileField(
        label="N-gram ratings (optional)", required=False, help_text=_NGRAMS
    )

from typing import Any

from django import forms

from analysis.formats.exporting.kinds import FORMATS, OPTIONS, check_options
from analysis.stats.wording import capitalised
from predictor.admin.language_field import LanguageField
from predictor.admin.media_field import MediaField
from predictor.admin.refusals import refusal_on
from sense_study.survey.admin.naming import NewStudyForm


class ExportForm(forms.Form):
    format = forms.ChoiceField(initial="qualtrics", widget=forms.RadioSelect)
    options = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="The first applies to any export of responses, and the next two to Qualtrics' "
        "layout. A bundle never holds recruiter ids.",
    )

    def __init__(self, data: Any, owner: bool, ngrams: bool) -> None:
        super().__init__(data)
        self.fields["format"].choices = [  # type: ignore[attr-defined]
            (name, kind.label) for name, kind in FORMATS.items() if ngrams or name != "ngrams"
        ]
        self.fields["options"].choices = [  # type: ignore[attr-defined]
            (name, capitalised(meaning))
            for name, meaning in OPTIONS.items()
            if owner or name != "recruiter_ids"
        ]

    def clean(self) -> None:
        if not self.errors:
            with refusal_on(self, "options"):
                check_options(self.cleaned_data["format"], self.cleaned_data["options"])


_RESPONSES = "As CSV, TSV, XLSX or ZIP, with numbers or choice text."
_NGRAMS = "For the sublexical analysis: a column named ngram, and one for each modality."
_TRIALS = (
    "One row per answer, from any program, or a long table that was exported here. "
    "You will say which column is which."
)


class _FilesForm(forms.Form):
    needed: tuple[str, ...]
    """At least one of these."""
    wanting: str

    qsf = forms.FileField(
        label="The Qualtrics survey's QSF (optional)",
        required=False,
        help_text="If the responses have choice numbers that are not in the order of the design.",
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["qsf"] = self.fields.pop("qsf")

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("trials") and given.get("responses"):
            self.add_error("responses", "Choose trials or responses from Qualtrics, not both.")
        if given.get("items") and not given.get("trials"):
            self.add_error("items", "These go with trials. A design has its variables as columns.")
        if not (self.errors or any(map(given.get, self.needed))):
            self.add_error(self.needed[0], self.wanting)


class ResponsesForm(_FilesForm):
    needed = ("responses", "trials", "ngram_ratings")
    wanting = "Choose a file of responses, of trials or of n-gram ratings."

    responses = forms.FileField(label="Qualtrics responses", required=False, help_text=_RESPONSES)
    trials = forms.FileField(label="Or a table of trials", required=False, help_text=_TRIALS)
    ngram_ratings = forms.FileField(label="N-gram ratings", required=False, help_text=_NGRAMS)


class StudyForm(NewStudyForm, _FilesForm):
    needed = ("trials", "design")
    wanting = "Choose a table of trials or a design."

    trials = forms.FileField(label="A table of trials", required=False, help_text=_TRIALS)
    design = forms.FileField(
        label="Or a design",
        required=False,
        help_text="One row per option, with the columns question, dimension and item. It may have "
        "prompt, task, scale_low, scale_high, picks, labels, cue, sound, picture, cue_sound, "
        "cue_picture, role and rating. Other columns are kept as variables.",
    )
    language = LanguageField(
        help_text="Of the items and participants. Empty means as the files say, or English."
    )
    items = forms.FileField(
        label="The trials' items (optional)",
        required=False,
        help_text="A column named item, and any sound, picture and variables.",
    )
    media = MediaField(  # type: ignore[assignment]
        label="Sounds and pictures: a ZIP, or several files (optional)"
    )
    responses = forms.FileField(
        label="The design's Qualtrics responses (optional)", required=False, help_text=_RESPONSES
    )
    ngram_ratings = forms.FileField(
        label="N-gram ratings (optional)", required=False, help_text=_NGRAMS
    )

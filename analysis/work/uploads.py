"""The files of an import, and what a researcher can say about each on its preview."""

from django import forms

from analysis.formats.trials.roles import DEFAULT_DIMENSION, ROLES, SEVERAL
from predictor.previews import ITEMS, Kind
from predictor.sense.limits import MAX_WORD_LENGTH
from predictor.sense.questions.design import FORMAT_COLUMNS


class HintsForm(forms.Form):
    """What a file from Qualtrics may leave open."""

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
        required=False, max_length=200, help_text="If its name is not “consent”. Or “none”."
    )
    consent_answer = forms.CharField(
        required=False,
        max_length=1000,
        help_text="The answer that means consent, if it is not 1, “Yes”, “I agree” or the like.",
    )
    real_status = forms.CharField(
        required=False,
        max_length=1000,
        help_text="The statuses that mark a participant, with commas between, if not “IP Address”.",
    )


class TrialsForm(forms.Form):
    dimension = forms.CharField(
        label="What was judged",
        required=False,
        max_length=MAX_WORD_LENGTH,
        help_text=f"Such as size, if no column says. Otherwise it is called “{DEFAULT_DIMENSION}”.",
    )
    pooled = forms.BooleanField(
        label="No other column tells different questions apart",
        required=False,
        help_text="Tick this only if you are asked about a column that is no dimension or cue.",
    )


_DESIGN = {name: name.replace("_", " ").capitalize() for name in [*FORMAT_COLUMNS, "form"]}
FILES = {
    "trials": Kind("Trials", ROLES, several=SEVERAL, scaled=["response"], more=TrialsForm),
    "design": Kind("Design", _DESIGN | {"modality": "Dimension", "word": "Item"}),
    "items": ITEMS,
    "responses": Kind("Responses", more=HintsForm),
    "ngram_ratings": Kind("N-gram ratings"),
}

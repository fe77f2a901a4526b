"""The fields that say which norms to read, and how."""

from typing import Any

from django import forms

from predictor.cli.norms_options import column_names


class NormsFields(forms.Form):
    norms = forms.FileField(
        required=False,
        help_text="A table with a column of words and a column per dimension. "
        "Leave empty to download the Lancaster norms.",
    )
    word_column = forms.CharField(
        required=False, max_length=200, help_text="Only if it is not called “word”."
    )
    columns = forms.CharField(
        label="Columns of ratings",
        required=False,
        help_text="Separated by commas. Leave empty to find them from the header.",
    )
    lowest = forms.FloatField(label="Scale: its lowest rating", required=False)
    highest = forms.FloatField(
        label="Scale: its highest rating",
        required=False,
        help_text="Leave both empty to find the scale from the ratings.",
    )

    def clean_columns(self) -> list[str]:
        return column_names(self.cleaned_data["columns"])

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        ends = [data[end] for end in ("lowest", "highest") if data.get(end) is not None]
        if len(ends) == 1 or (ends and ends[0] >= ends[1]):
            self.add_error("highest", "Give both ends of the scale, the lower one first.")
        return data | {"scale": ends or None}

"""The fields that say which norms to read. The preview asks how."""

from django import forms

from predictor.cli.norms_options import column_names


class NormsFields(forms.Form):
    norms = forms.FileField(
        required=False,
        help_text="A table with a column of words and a column per dimension. You will see how it "
        "was read before anything starts. Leave empty to download the Lancaster norms.",
    )
    columns = forms.CharField(
        label="Columns to use, if not all",
        required=False,
        help_text="Separated by commas, such as Visual.mean, Haptic.mean.",
    )

    def clean_columns(self) -> list[str]:
        return column_names(self.cleaned_data["columns"])

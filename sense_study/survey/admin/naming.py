from django import forms

from predictor.admin.refusals import refusal_on
from sense_study.survey.studies.creating import check_new_slug


class NewStudyForm(forms.Form):
    """What every form that makes a study starts with."""

    slug = forms.CharField(
        label="Short name",
        help_text="It goes in the study's link. Use letters, digits and hyphens, as in pilot-1.",
    )

    def clean_slug(self) -> str:
        slug = self.cleaned_data["slug"]
        with refusal_on(self, "slug"):
            check_new_slug(slug)
        return slug

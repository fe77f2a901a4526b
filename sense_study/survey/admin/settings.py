"""A study's settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.consent import length_problem
from sense_study.survey.studies.settings_form import SettingsForm, change_settings


@study_view()
def edit(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    if request.method == "POST":
        form = change_settings(study, access.actor, request.POST)
        if not form.errors:
            messages.success(request, "The settings are saved.")
            if (consent := study.consents.first()) and (problem := length_problem(consent)):
                messages.warning(request, f"{problem} The Consent tab has the correction.")
            return redirect(study)
    else:
        form = SettingsForm(None, study, access.can_edit)
    return access.tab("settings", "study/settings", "Settings", form=form)

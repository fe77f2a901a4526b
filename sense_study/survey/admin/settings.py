"""A study's settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from predictor.admin.page import page, researcher
from sense_study.survey.studies.access import Role, require, study_for
from sense_study.survey.studies.settings_form import SettingsForm, change_settings


@researcher
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug)
    if request.method == "POST":
        require(study, Role.EDITOR)
        form = change_settings(study, request.user, request.POST)
        if not form.errors:
            messages.success(request, "The settings are saved.")
            return redirect(study)
    else:
        form = SettingsForm(None, study)
    template = "admin/study/settings.html"
    return page(request, template, "Settings", study=study, tab="settings", form=form)

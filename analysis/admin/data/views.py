"""A study's Data tab, and the import of a whole study."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path

from analysis.admin.data.forms import ExportForm, ResponsesForm, StudyForm
from analysis.work import data as work
from predictor.admin.page import page, researcher
from predictor.admin.preview import start_preview
from sense_study.survey.admin.tabs import Access, study_view
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Role


def _posted(request: HttpRequest) -> tuple[Any, Any]:
    return (request.POST, request.FILES) if request.method == "POST" else (None, None)


@study_view()
def export(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    form = ExportForm(_posted(request)[0], access.can_own, study.stimuli.ngram_ratings.exists())
    if form.is_valid():
        name, options = form.cleaned_data["format"], form.cleaned_data["options"]
        title, params = f"Export {study.slug} ({name})", {"slug": study.slug, "name": name}
        return access.start(work.export_file, title, params | {"options": options})
    return access.tab("data", "data/export", "Export", form=form)


@study_view(reads=Role.EDITOR)
def import_responses(request: HttpRequest, study: Study, access: Access) -> HttpResponse:
    form = ResponsesForm(*_posted(request))
    if form.is_valid():
        return _preview(request, study.slug, form.cleaned_data, study.job_scope)
    return access.tab("data", "data/import_responses", "Import responses", form=form)


@researcher
def import_study(request: HttpRequest) -> HttpResponse:
    form = StudyForm(*_posted(request))
    if form.is_valid():
        return _preview(request, form.cleaned_data.pop("slug"), form.cleaned_data, "")
    return page(request, "admin/data/import_study.html", "Import a study", form=form)


def _preview(request: HttpRequest, slug: str, files: dict[str, Any], scope: str) -> HttpResponse:
    params = {"slug": slug, "hints": {"language": files.pop("language", "")}}
    title = f"Import into {slug}"
    return start_preview(request, work.check_files, title, params, files, scope=scope)


app_name = "data"
urlpatterns = [
    path("import/", import_study, name="import_study"),
    path("studies/<slug:slug>/export/", export, name="export"),
    path("studies/<slug:slug>/import/", import_responses, name="import_responses"),
]

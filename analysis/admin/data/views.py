"""A study's Data tab, and the import of a whole study."""

from contextlib import ExitStack
from typing import Any
from uuid import UUID

from django.core.files import File
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path

from analysis.admin.data.columns import ColumnsForm
from analysis.admin.data.forms import ExportForm, HintsForm, ResponsesForm, StudyForm
from analysis.formats.trials.roles import Told
from analysis.work import data as work
from predictor.admin.jobs import seen_job
from predictor.admin.page import page, researcher, start
from predictor.jobs import remove
from predictor.jobs.removal import UPLOAD_HOURS
from predictor.models import Job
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
    form, hints = ResponsesForm(*_posted(request)), HintsForm(*_posted(request))
    if form.is_valid() and hints.is_valid():
        return _check(request, study.slug, form, hints, study.job_scope)
    return access.tab("data", "data/import_responses", "Import responses", form=form, hints=hints)


@researcher
def import_study(request: HttpRequest) -> HttpResponse:
    form, hints = StudyForm(*_posted(request)), HintsForm(*_posted(request))
    if form.is_valid() and hints.is_valid():
        return _check(request, form.cleaned_data.pop("slug"), form, hints, "")
    return page(request, "admin/data/import_study.html", "Import a study", form=form, hints=hints)


def _check(request: HttpRequest, slug: str, files: Form, hints: Form, scope: str) -> HttpResponse:
    uploads = files.cleaned_data | {"qsf": hints.cleaned_data.pop("qsf")}
    hints.cleaned_data["language"] = uploads.pop("language", "")
    title, params = f"Check the files for {slug}", {"slug": slug, "hints": hints.cleaned_data}
    return start(request, work.check_files, title, params, scope=scope, uploads=uploads)


@researcher
def confirm_import(request: HttpRequest, pk: UUID) -> HttpResponse:
    get_object_or_404(work.check_files.jobs(), pk=pk, owner=request.user.pk)
    check = seen_job(request, pk)
    # Neither a double click nor Back may start a second import.
    imports = work.import_files.jobs().filter(params__checked=str(pk))
    if job := imports.exclude(state__in=Job.STOPPED).first():
        return redirect(job)
    if check.state != Job.State.DONE:
        return redirect(check)
    slug, form = check.params["slug"], None
    if columns := work.columns_found(check):
        before = Told(*check.params.get("told", ()))
        form = ColumnsForm(_posted(request)[0], columns, before, check.result["open_roles"])
    if form and form.is_valid() and (form.has_changed() or "again" in request.POST):
        return _check_again(request, check, form.told)
    if request.method == "POST" and not (form and form.errors) and not check.result.get("problem"):
        params = check.params | {"checked": str(pk)}
        return start(request, work.import_files, f"Import into {slug}", params, scope=check.scope)
    context = {"slug": slug, "found": check.result, "existing": bool(check.scope), "form": form}
    title = "What the files hold"
    return page(request, "admin/data/confirm.html", title, hours=UPLOAD_HOURS, **context)


def _check_again(request: HttpRequest, check: Job, told: Told) -> HttpResponse:
    """A new job takes over the uploads, so that the old preview can no longer be imported."""
    with ExitStack() as files:
        paths = check.uploads.glob("*/*")
        uploads = {path.parent.name: File(files.enter_context(path.open("rb"))) for path in paths}
        params = check.params | {"told": told}
        again = start(
            request, work.check_files, check.title, params, scope=check.scope, uploads=uploads
        )
    remove(Job.objects.filter(pk=check.pk), "The files were checked again, in a later job.")
    return again


app_name = "data"
urlpatterns = [
    path("import/", import_study, name="import_study"),
    path("import/<uuid:pk>/", confirm_import, name="confirm_import"),
    path("studies/<slug:slug>/export/", export, name="export"),
    path("studies/<slug:slug>/import/", import_responses, name="import_responses"),
]

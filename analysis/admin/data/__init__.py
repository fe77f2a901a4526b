"""Exports and imports in the admin."""

from typing import Any
from uuid import UUID

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path

from analysis.admin.data.forms import ExportForm, HintsForm, ResponsesForm, StudyForm
from analysis.work import data as work
from predictor.admin.page import page, researcher
from predictor.jobs import enqueue
from predictor.models import Job
from sense_study.survey.studies.access import Role, study_for


def _posted(request: HttpRequest) -> tuple[Any, Any]:
    return (request.POST, request.FILES) if request.method == "POST" else (None, None)


@researcher
def export(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug, Role.EDITOR if request.method == "POST" else Role.VIEWER)
    form = ExportForm(_posted(request)[0], owner=study.can_own)
    if form.is_valid():
        name, options = form.cleaned_data["format"], form.cleaned_data["options"]
        job = enqueue(
            work.export_file,
            f"Export {slug} ({name})",
            {"slug": slug, "name": name, "options": options},
            owner=request.user,
            scope=study.job_scope,
            personal=True,
        )
        return redirect(job)
    return page(request, "admin/data/export.html", "Export", study=study, tab="data", form=form)


@researcher
def import_responses(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for(request, slug, Role.EDITOR)
    form, hints = ResponsesForm(*_posted(request)), HintsForm(*_posted(request))
    if form.is_valid() and hints.is_valid():
        return _check(request, slug, form, hints, study.job_scope)
    context = {"study": study, "tab": "data", "form": form, "hints": hints}
    return page(request, "admin/data/import_responses.html", "Import responses", **context)


@researcher
def import_study(request: HttpRequest) -> HttpResponse:
    form, hints = StudyForm(*_posted(request)), HintsForm(*_posted(request))
    if form.is_valid() and hints.is_valid():
        return _check(request, form.cleaned_data.pop("slug"), form, hints, "")
    return page(request, "admin/data/import_study.html", "Import a study", form=form, hints=hints)


def _check(request: HttpRequest, slug: str, files: Form, hints: Form, scope: str) -> HttpResponse:
    uploads = files.cleaned_data | {"qsf": hints.cleaned_data.pop("qsf")}
    job = enqueue(
        work.check_files,
        f"Check the files for {slug}",
        {"slug": slug, "hints": hints.cleaned_data},
        owner=request.user,
        scope=scope,
        uploads=uploads,
        personal=True,
    )
    return redirect(job)


@researcher
def confirm_import(request: HttpRequest, pk: UUID) -> HttpResponse:
    checks = work.check_files.jobs().filter(state=Job.State.DONE)
    check = get_object_or_404(checks, pk=pk, owner=request.user.pk)
    slug = check.params["slug"]
    if request.method == "POST":
        # A double click must not start a second import.
        job = Job.objects.filter(params__checked=str(pk), state__in=Job.ACTIVE).first() or enqueue(
            work.import_files,
            f"Import into {slug}",
            check.params | {"checked": str(pk)},
            owner=request.user,
            scope=check.scope,
        )
        return redirect(job)
    context = {"slug": slug, "found": check.result, "existing": bool(check.scope)}
    return page(request, "admin/data/confirm.html", "What the files hold", **context)


app_name = "data"
urlpatterns = [
    path("import/", import_study, name="import_study"),
    path("import/<uuid:pk>/", confirm_import, name="confirm_import"),
    path("studies/<slug:slug>/export/", export, name="export"),
    path("studies/<slug:slug>/import/", import_responses, name="import_responses"),
]

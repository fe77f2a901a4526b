"""Watching, cancelling and collecting jobs."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import (
    FileResponse,
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
)
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import path
from django.views.decorators.http import require_POST

from predictor.admin.page import page, researcher
from predictor.jobs import queue
from predictor.jobs.registry import work_named
from predictor.jobs.removal import PERSONAL_DAYS, UPLOAD_HOURS, discard
from predictor.models import Job


def visible_jobs(request: HttpRequest) -> QuerySet[Job]:
    jobs = Job.objects.filter(parent=None).defer("params", "checkpoint")
    return jobs if request.user.is_superuser else jobs.filter(owner=request.user.pk)


def seen_job(request: HttpRequest, pk: UUID) -> Job:
    """The job, if the role that the researcher has now lets them see it."""
    job = get_object_or_404(Job.objects.filter(parent=None), pk=pk)
    work, own = work_named(job.work), _is_own(request, job)
    if own and job.state == Job.State.REMOVED:
        return job
    if not (own or work.shared):
        raise Http404
    if refusal := work.refusal(request.user, job):
        raise PermissionDenied(refusal) if own else Http404
    return job


def _is_own(request: HttpRequest, job: Job) -> bool:
    return request.user.is_superuser or job.owner_id == request.user.pk


@researcher
def job_list(request: HttpRequest) -> HttpResponse:
    jobs = Paginator(visible_jobs(request).select_related("owner").defer("result"), 50)
    return page(
        request, "admin/jobs/list.html", "Jobs", jobs=jobs.get_page(request.GET.get("page"))
    )


@researcher
def detail(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = seen_job(request, pk)
    if job.state == Job.State.DONE and job.result.get("redirect"):
        return redirect(job.result["url"])
    return page(
        request,
        "admin/jobs/detail.html",
        job.title,
        job=job,
        own=_is_own(request, job),
        message=job.error or job.result.get("message", ""),
        caution=work_named(job.work).caution(job),
        upload_hours=job.uploads.exists() and UPLOAD_HOURS,
        file_days=job.personal and PERSONAL_DAYS,
    )


@researcher
def status(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = seen_job(request, pk)
    html = render_to_string("admin/jobs/progress.html", {"job": job})
    return JsonResponse({"active": job.active, "html": html})


@researcher
@require_POST
def change(request: HttpRequest, pk: UUID, act: Callable[[Job], None]) -> HttpResponse:
    if not _is_own(request, job := seen_job(request, pk)):
        raise PermissionDenied("Only whoever started a job can stop, repeat or delete it.")
    act(job)
    job.refresh_from_db()
    if act is queue.cancel and job.state == Job.State.DONE:
        messages.warning(request, "The job had already finished, so it was not cancelled.")
    return redirect(job)


@researcher
def download(request: HttpRequest, pk: UUID, name: str) -> HttpResponseBase:
    job = seen_job(request, pk)
    if job.state == Job.State.REMOVED:
        return redirect(job)
    if name not in job.result.get("files", ()) or not (job.folder / name).is_file():
        raise Http404
    return FileResponse((job.folder / name).open("rb"), as_attachment=True)


app_name = "jobs"
urlpatterns = [
    path("", job_list, name="list"),
    path("<uuid:pk>/", detail, name="detail"),
    path("<uuid:pk>/status/", status, name="status"),
    path("<uuid:pk>/cancel/", change, {"act": queue.cancel}, name="cancel"),
    path("<uuid:pk>/retry/", change, {"act": queue.retry}, name="retry"),
    path("<uuid:pk>/discard/", change, {"act": discard}, name="discard"),
    path("<uuid:pk>/files/<path:name>", download, name="download"),
]

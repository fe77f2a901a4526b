"""Watching, cancelling and collecting jobs."""

from collections.abc import Callable
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import path
from django.views.decorators.http import require_POST

from predictor.admin.page import page, researcher
from predictor.jobs import queue
from predictor.models import Job


def visible_jobs(request: HttpRequest) -> QuerySet[Job]:
    jobs = Job.objects.filter(parent=None).defer("params", "checkpoint")
    return jobs if request.user.is_superuser else jobs.filter(owner=request.user.pk)


@researcher
def job_list(request: HttpRequest) -> HttpResponse:
    jobs = Paginator(visible_jobs(request).select_related("owner").defer("result"), 50)
    return page(
        request, "admin/jobs/list.html", "Jobs", jobs=jobs.get_page(request.GET.get("page"))
    )


@researcher
def detail(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = get_object_or_404(visible_jobs(request), pk=pk)
    if job.state == Job.State.DONE and job.result.get("redirect"):
        return redirect(job.result["url"])
    message = job.error or job.result.get("message", "")
    return page(request, "admin/jobs/detail.html", job.title, job=job, message=message)


@researcher
def status(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = get_object_or_404(visible_jobs(request), pk=pk)
    html = render_to_string("admin/jobs/progress.html", {"job": job})
    return JsonResponse({"active": job.active, "html": html})


@researcher
@require_POST
def change(request: HttpRequest, pk: UUID, act: Callable[[Job], None]) -> HttpResponse:
    act(job := get_object_or_404(visible_jobs(request), pk=pk))
    return redirect(job)


@researcher
def download(request: HttpRequest, pk: UUID, name: str) -> FileResponse:
    job = get_object_or_404(visible_jobs(request), pk=pk)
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
    path("<uuid:pk>/files/<path:name>", download, name="download"),
]

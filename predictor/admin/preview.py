"""The page that shows how uploads were read, before any work starts on them."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from predictor.admin.jobs import seen_job
from predictor.admin.page import page, researcher, start
from predictor.admin.preview_form import FileForm
from predictor.jobs.removal import UPLOAD_HOURS
from predictor.models import Job
from predictor.previews import checks
from predictor.uploads import Uploads


def start_preview(
    request: HttpRequest,
    preview: checks.Preview,
    title: str,
    params: Mapping[str, object],
    uploads: Uploads,
    **options: Any,
) -> HttpResponse:
    """As `start`. With no file to show, the work itself starts."""
    if not any(map(uploads.get, preview.files)):
        return start(request, preview.then, title, params, uploads=uploads, **options)
    checks.named_apart({key: uploads.get(key) for key in preview.files})
    return start(request, preview.check, checks.TITLE + title, params, uploads=uploads, **options)


@researcher
def show(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = seen_job(request, pk)
    if job.owner_id != request.user.pk:
        raise Http404
    preview = checks.PREVIEWS.get(job.work)
    if not (preview and job.state == Job.State.DONE and (found := checks.findings(job))):
        return redirect(job)
    posted = request.method == "POST"
    if posted and request.POST.get("attempt") != str(job.attempt):
        messages.warning(request, "The files have been read again since. This is how they stand.")
        return redirect("preview", pk)
    data, files = (request.POST, request.FILES) if posted else (None, None)
    forms = {
        key: FileForm(job, key, kind, found, data, files)
        for key, kind in preview.files.items()
        if job.upload(key)
    }
    asked = preview.settings(data, initial=job.params) if preview.settings else None
    settings = asked if asked and asked.fields.keys() & found.options else None
    if all(form.is_valid() for form in [*forms.values(), settings] if form):
        said = {key: form.said for key, form in forms.items() if form.has_news()}
        if said or "again" in request.POST or not found.summary.ready:
            new = {key: form.replacement for key, form in forms.items() if form.replacement}
            checks.read_again(job, said, new, settings.cleaned_data if settings else {})
        else:
            checks.go_ahead(job)
        return redirect(job)
    context = {
        "job": job,
        "found": found,
        "forms": forms,
        "sections": forms.items(),  # In a template, forms.items is the upload named "items".
        "settings": settings,
        "button": preview.button,
    }
    context |= {"work": job.title.removeprefix(checks.TITLE), "hours": UPLOAD_HOURS}
    title = f"How your {'file was' if len(forms) == 1 else 'files were'} read"
    return page(request, "admin/preview/page.html", title, **context)

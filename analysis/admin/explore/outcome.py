"""A job draws its result once, and the page that started it then shows that."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest
from django.utils.safestring import mark_safe

from analysis.work.explore import DRAWN
from predictor.jobs import Work
from predictor.models import Job


def outcome(request: HttpRequest, work: Work, scope: str = "") -> dict[str, Any]:
    """Context for the job that the address names, or else for the user's latest one."""
    jobs = work.jobs().filter(scope=scope, state=Job.State.DONE)
    named = request.GET.get("job")
    if not (named and request.user.is_superuser):
        jobs = jobs.filter(owner=request.user.pk)
    try:
        job = jobs.get(pk=named) if named else jobs.first()
    except (Job.DoesNotExist, ValidationError):
        raise Http404 from None
    if job is None or not (job.folder / DRAWN).is_file():
        return {}
    return {"job": job, "outcome": mark_safe((job.folder / DRAWN).read_text(encoding="utf-8"))}

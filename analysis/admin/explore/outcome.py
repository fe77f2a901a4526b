"""A job draws its result once, and the page that started it then shows that."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest
from django.utils.safestring import mark_safe

from analysis.work.explore import DRAWN
from predictor.admin.jobs import seen_job
from predictor.jobs import Work
from predictor.models import Job


def outcome(request: HttpRequest, work: Work, scope: str = "") -> dict[str, Any]:
    """Context for the job that the address names, or else for the latest: a study's if `scope`
    is given, and otherwise the user's own.
    """
    jobs = work.jobs().filter(state__in=[Job.State.DONE, Job.State.REMOVED])
    jobs = jobs.filter(scope=scope) if scope else jobs
    usual = jobs if scope else jobs.filter(owner=request.user.pk)
    if named := request.GET.get("job"):
        try:
            job = seen_job(request, jobs.get(pk=named).pk)
        except (Job.DoesNotExist, ValidationError):
            raise Http404 from None
    elif (latest := usual.first()) and not work.refusal(request.user, latest):
        job = latest
    else:
        return {}
    if job.state == Job.State.REMOVED:
        return {"removed": job}
    if not (job.folder / DRAWN).is_file():
        return {}
    return {"job": job, "outcome": mark_safe((job.folder / DRAWN).read_text(encoding="utf-8"))}

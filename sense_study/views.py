"""The pages that are about the installation as a whole."""

from contextlib import suppress
from tempfile import TemporaryFile

from django.core.exceptions import DisallowedHost
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache

from predictor.admin.page import page, researcher, start
from predictor.admin.refusals import Missing
from predictor.database import data_folders
from predictor.jobs.queue import EVERYTHING
from predictor.models import Worker
from sense_study.survey.admin.tabs import require_administrator
from sense_study.survey.models import Study
from sense_study.survey.pages.errors import error_page
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit
from sense_study.work import backup_job

PROBE_BYTES = 256 * 1024


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 while answers can be stored. Participants need no worker, so that is only reported."""
    state: dict[str, object] = {"database": False, "workers": False}
    with suppress(DatabaseError):
        state = {"database": True, "workers": not Worker.silent_lanes()}
    try:
        _try_the_disk()
    except OSError as error:
        state |= {"database": False, "disk": error.strerror}
    return JsonResponse(state, status=200 if state["database"] else 503)


def _try_the_disk() -> None:
    """With a nameless file, since a write to SQLite would wait for answers and hold them up.

    The free space would not tell of a quota, or of a disk that has turned read-only.
    """
    for folder in data_folders():
        with TemporaryFile(dir=folder) as probe:
            probe.write(bytes(PROBE_BYTES))


@researcher
def backup(request: HttpRequest) -> HttpResponse:
    why = "A backup holds every study, so only an administrator can make one."
    require_administrator(request, why)
    if request.method != "POST":
        return page(request, "admin/backup.html", "Backup")
    for study in Study.objects.all():
        audit(study, Actor.of(request.user), "backed up")
    return start(request, backup_job, "Backup", {}, scope=EVERYTHING)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = str(exception) if isinstance(exception, Missing) else ""
    theirs = error_page(request.path, 404)
    return theirs or HttpResponseNotFound(render_to_string("404.html", {"reason": reason}))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """An unknown host is for whoever runs the site to put right, and the usual page says how."""
    theirs = None if isinstance(exception, DisallowedHost) else error_page(request.path, 400)
    return theirs or defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(request.path, 500) or defaults.server_error(request)

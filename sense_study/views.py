"""The pages that are about the installation as a whole."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from predictor.admin.page import page, researcher, start
from predictor.jobs.queue import EVERYTHING
from predictor.models import Worker
from sense_study.survey.admin.tabs import require_administrator
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit
from sense_study.work import backup_job


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 while answers can be stored. Participants need no worker, so that is only reported."""
    try:
        return JsonResponse({"database": True, "workers": not Worker.silent_lanes()})
    except DatabaseError:
        return JsonResponse({"database": False, "workers": False}, status=503)


@researcher
def backup(request: HttpRequest) -> HttpResponse:
    why = "A backup holds every study, so only an administrator can make one."
    require_administrator(request, why)
    if request.method != "POST":
        return page(request, "admin/backup.html", "Backup")
    for study in Study.objects.all():
        audit(study, Actor.of(request.user), "backed up")
    return start(request, backup_job, "Backup", {}, scope=EVERYTHING)

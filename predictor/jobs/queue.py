"""Adding, cancelling and retrying jobs."""

import logging
from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.module_loading import import_string

from predictor.jobs.registry import Work
from predictor.jobs.run import done_with, unrecorded_result
from predictor.models import Job
from predictor.uploads import Uploads, save_uploads

TASK = "sense.run_job"
EVERYTHING = "*"
"""The scope of a job, such as a backup, that is about every study."""

log = logging.getLogger(__name__)


def enqueue(
    work: Work,
    title: str,
    params: Mapping[str, Any] | None = None,
    *,
    owner: Any = None,
    scope: str = "",
    lane: str = "",
    uploads: Uploads | None = None,
    not_before: datetime | None = None,
) -> Job:
    """Have a worker do `work` with these `params`. Each upload keeps its file name."""
    job = Job(
        title=title[:300],
        work=work.name,
        params=dict(params or {}),
        owner=owner,
        scope=scope,
        lane=lane or work.lane,
        personal=work.personal,
        not_before=not_before,
    )
    save_uploads(uploads or {}, job.uploads)
    job.save(force_insert=True)
    nudge(job)
    return job


def nudge(job: Job) -> None:
    """Tell the workers. If the message is lost, an idle worker finds the row and asks again."""
    transaction.on_commit(partial(_send, str(job.pk), job.lane))


def _send(job_id: str, lane: str) -> None:
    try:
        import_string(settings.CELERY_APP).send_task(TASK, [job_id], queue=lane, retry=False)
    except Exception as error:
        log.error("The job queue did not take a message: %s", error)


def cancel(job: Job) -> None:
    """A running job stops when it next reports progress, and at the latest at its last step."""
    active = Job.objects.filter(Q(pk=job.pk) | Q(parent=job), state__in=Job.ACTIVE)
    if result := unrecorded_result(job):
        active.filter(pk=job.pk).update(**done_with(result))
    active.update(state=Job.State.CANCELLED, ended_at=timezone.now())


def retry(job: Job) -> None:
    """Run a failed or cancelled job again, from its checkpoint."""
    if Job.objects.filter(Q(pk=job.pk) | Q(parent=job), state__in=Job.STOPPED).update(
        state=Job.State.QUEUED, error="", crashes=0, ended_at=None
    ):
        nudge(job)

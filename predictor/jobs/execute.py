"""Running a job exactly once at a time, whatever the broker delivers."""

import logging
from typing import Any

from django.db.models import F
from django.forms.utils import pretty_name
from django.utils import timezone

from predictor.jobs.files import exclusive, tidy
from predictor.jobs.queue import cancel, nudge
from predictor.jobs.registry import work_named
from predictor.jobs.run import Interrupted, PartsPending, Run, done_with, unrecorded_result
from predictor.models import Job
from predictor.sense.errors import SenseError

State = Job.State
log = logging.getLogger(__name__)


def execute(job_id: Any) -> None:
    queued = Job.due().filter(pk=job_id)
    job = queued.first()
    if job is None:
        return
    with exclusive(job) as alone:
        claim = {"state": State.RUNNING, "attempt": F("attempt") + 1}
        if not (alone and queued.update(heartbeat_at=timezone.now(), **claim)):
            return
        job.refresh_from_db()
        _attempt(job)
        tidy(job)
    settle(job.parent_id or job.pk)


def _attempt(job: Job) -> None:
    run = Run(job)
    try:
        tidy(job)
        result = unrecorded_result(job) or work_named(job.work).body(run, **job.params)
        run.row.update(**done_with(result or {}))
    except Interrupted:
        run.row.update(state=State.QUEUED)
    except PartsPending:
        run.row.update(state=State.WAITING)
        for part in job.parts.filter(state=State.QUEUED).order_by("created_at").only("lane"):
            nudge(part)
    except Exception as error:
        if stored := unrecorded_result(job):
            run.row.update(**done_with(stored))
        elif run.landed or run.row.exists():  # a removed job trips over its missing files
            run.row.update(state=State.FAILED, error=_cause(error), ended_at=timezone.now())


def settle(job_id: Any) -> None:
    """Bring a job that waits for its parts up to date with them."""
    waiting = Job.objects.filter(pk=job_id, state=State.WAITING)
    job = waiting.first()
    if job is None:
        return
    if failed := job.parts.filter(state=State.FAILED).first():
        waiting.update(state=State.FAILED, error=failed.error, ended_at=timezone.now())
        cancel(job)
    elif left := job.parts.filter(state__in=Job.ACTIVE).count():
        done = max(job.total - left, 0)
        spent = (timezone.now() - job.heartbeat_at).total_seconds()
        waiting.update(done=done, seconds_left=spent / done * left if done else None)
    elif waiting.update(state=State.QUEUED):
        nudge(job)


def _cause(error: Exception) -> str:
    if isinstance(error, SenseError):
        return error.told(lambda option: f"“{pretty_name(option)}”", " in the form")
    log.error("A job failed", exc_info=error)
    if isinstance(error, MemoryError):
        return "The computer ran out of memory. Close other programs or use a smaller input."
    if isinstance(error, OSError):
        return f"A file could not be read or written: {error.strerror or error}."
    return (
        f"sense-study met a fault of its own ({type(error).__name__}: {error}). "
        "The server's log has the details."
    )

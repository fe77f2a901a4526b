"""Removing what a job held. Its row stays, to say why and when."""

import shutil
from datetime import timedelta
from functools import partial

from django.db import connection, transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from predictor.jobs.files import tidy_if_idle
from predictor.jobs.queue import nudge
from predictor.jobs.registry import work_named
from predictor.models import Job
from predictor.sense.files.home import folder

PERSONAL_DAYS = 7
UPLOAD_HOURS = 24
WITHDRAWAL = "Someone withdrew from the study, and this may have held their answers."

State = Job.State
sweeping = Signal()
"""Lets an app look for what its own killed work left behind."""


def remove(jobs: QuerySet[Job], why: str) -> None:
    """Any that is running stops, and stores nothing. The files go once the change is committed."""
    jobs = jobs.exclude(state=State.REMOVED)
    for job in list(jobs.only("pk")):
        blank = {"params": {}, "checkpoint": {}, "result": {}, "stage": ""}
        row = jobs.filter(pk=job.pk)
        if row.update(state=State.REMOVED, error=why, ended_at=timezone.now(), **blank):
            for gone in [job, *job.parts.only("pk", "parent")]:
                transaction.on_commit(partial(shutil.rmtree, gone.folder, ignore_errors=True))
            job.parts.all().delete()


def discard(job: Job) -> None:
    """Delete a finished job's personal files before they expire."""
    own = Job.objects.filter(pk=job.pk, personal=True, state=State.DONE)
    remove(own, "A researcher deleted its files.")


def erase_personal_files(scope: str, why: str = WITHDRAWAL) -> None:
    """Leave no job with what has just been erased from a study. Best called in that transaction.

    Reports go too, because the totals of a small study would give a person away.
    """
    _erase(scope, why)
    if connection.in_atomic_block:  # until it commits, a job can still start and read the old rows
        transaction.on_commit(partial(_erase, scope, why))


def _erase(scope: str, why: str) -> None:
    for job in list(Job.objects.filter(scope=scope).exclude(state=State.REMOVED)):
        if not work_named(job.work).holds_answers(job):
            continue
        row = Job.objects.filter(pk=job.pk)
        if job.uploads.exists():  # starting again would read the same file
            remove(row, why)
            continue
        # In this order, a job that lands meanwhile is caught by one or the other.
        if row.filter(state=State.RUNNING).update(state=State.QUEUED, stage="", total=0):
            nudge(job)
        remove(row.filter(state=State.DONE), why)
        transaction.on_commit(partial(tidy_if_idle, job), robust=True)


def sweep() -> None:
    """Remove what has expired, and any files that a crash left behind."""
    now = timezone.now()
    stored = {path.name for path in folder("jobs").iterdir()}
    for job in list(Job.objects.filter(parent=None).exclude(state__in=Job.ACTIVE).only("ended_at")):
        if str(job.pk) in stored:
            tidy_if_idle(job)
            if job.uploads.exists():
                unused = Job.objects.filter(ended_at__lt=now - timedelta(hours=UPLOAD_HOURS))
                why = f"Uploaded files are kept for {UPLOAD_HOURS} hours. Upload them again."
                remove(unused.filter(pk=job.pk), why)
    old = Job.objects.filter(personal=True, ended_at__lt=now - timedelta(days=PERSONAL_DAYS))
    remove(old, f"Files that may hold people's answers are kept for {PERSONAL_DAYS} days.")
    autodiscover_modules("work")
    sweeping.send(None)

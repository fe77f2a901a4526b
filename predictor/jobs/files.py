"""A job's folder: who may write in it, and what may stay there."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from predictor.jobs.registry import work_named
from predictor.models import Job

LOCK = ".lock"


@contextmanager
def exclusive(job: Job) -> Iterator[bool]:
    """Whether no process is running the job. The system frees a dead process's lock.

    A heartbeat alone cannot tell a dead worker from one on a laptop that slept.
    """
    job.folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(job.folder / LOCK)
    with suppress(Timeout):
        lock.acquire(timeout=0)
    try:
        yield lock.is_locked
    finally:
        lock.release()


def tidy(job: Job) -> None:
    """Delete the files that the job's state no longer calls for. Hold `exclusive`."""
    now = Job.objects.filter(pk=job.pk).first()
    if now is None or now.state == Job.State.REMOVED:
        shutil.rmtree(job.folder, ignore_errors=True)
    elif now.state == Job.State.DONE:
        if not work_named(now.work).keeps_uploads:
            shutil.rmtree(job.uploads, ignore_errors=True)
    elif work_named(now.work).holds_answers(now):  # whatever it half wrote
        for path in set(job.folder.glob("*")) - {job.uploads, job.folder / LOCK}:
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)


def tidy_if_idle(job: Job) -> None:
    """A worker that is running the job tidies when it stops."""
    with exclusive(job) as idle:
        if idle:
            tidy(job)

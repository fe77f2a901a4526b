"""What a job's body is given."""

import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Event
from typing import Any

from django.db import transaction
from django.utils import timezone

from predictor.jobs.registry import Result, Work
from predictor.models import Job
from predictor.sense.files.home import home
from predictor.sense.files.writing import write_whole
from predictor.sense.progress import LastStep

_LANDING = ".landing"

shutting_down = Event()


class Interrupted(BaseException):
    """Ends a run early. No `except Exception` in a job's body may swallow it."""


class PartsPending(BaseException):
    """Frees the worker until the job's parts are done."""


def done_with(result: Result) -> dict[str, Any]:
    return {"state": Job.State.DONE, "result": result, "ended_at": timezone.now()}


def unrecorded_result(job: Job) -> Result | None:
    """The result of a job that stored its folder, and died before its row could say so."""
    try:
        stored, result = json.loads((job.folder / _LANDING).read_text())
    except FileNotFoundError:
        return None
    return result if (home() / stored).exists() else None


class Run:
    """One attempt at a job. It can write only while the row still says that it is the one."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self.row = Job.objects.filter(pk=job.pk, attempt=job.attempt, state=Job.State.RUNNING)
        self.pk, self.folder = job.pk, job.folder
        self.owner, self.upload, self.uploads = job.owner, job.upload, job.uploads
        self.checkpoint: dict[str, Any] = job.checkpoint
        self.landed = False
        self._stage_start = ("", 0, 0.0)
        self._reported = float("-inf")

    def progress(self, stage: str, done: int, total: int) -> None:
        if self.landed:
            return
        if shutting_down.is_set():
            raise Interrupted
        now = time.monotonic()
        if stage != self._stage_start[0]:
            self._stage_start = (stage, done, now)
        elif now - self._reported < 1:
            return
        self._reported = now
        _, done_then, then = self._stage_start
        left = (total - done) * (now - then) / (done - done_then) if done > done_then else None
        self._write(stage=stage[:300], done=done, total=total, seconds_left=left)

    def save_checkpoint(self, **values: Any) -> None:
        self.checkpoint.update(values)
        self._write(checkpoint=self.checkpoint)

    def landing(self, result: Result | Callable[[], Result]) -> LastStep:
        """A transaction that also marks the job done, and is undone if the job was stopped.

        A function that gives the result runs in it too.
        """

        @contextmanager
        def last_step() -> Iterator[None]:
            with transaction.atomic():
                yield
                # Last, because a withdrawal also locks the study before the job.
                self._write(**done_with(result() if callable(result) else result))
            self.landed = True

        return last_step

    def landing_folder(self, stored: str, result: Result) -> LastStep:
        """For a step that no transaction can undo: making `stored`, in the data folder."""

        @contextmanager
        def last_step() -> Iterator[None]:
            note = self.folder / _LANDING
            with transaction.atomic():
                self._write(**done_with(result))
                write_whole(note, json.dumps([stored, result]))
                try:
                    yield
                except OSError:
                    note.unlink()
                    raise
            self.landed = True

        return last_step

    def parts(
        self, work: Work, params: Sequence[Mapping[str, object]], key: str = "Working"
    ) -> list[Result]:
        """The results of `work` on each of `params`, from jobs that any worker may take.

        Until they are done this call does not return: the job is run again from the top then.
        `key` tells rounds apart, and is shown as the stage.
        """
        job = self._job
        names = [f"{key[:100]}#{n}" for n in range(len(params))]
        found = {part.part: part for part in job.parts.defer("params")}
        Job.objects.bulk_create(
            Job(
                title=job.title,
                work=work.name,
                params=part_params,
                lane=job.lane,
                owner=job.owner,
                parent=job,
                part=name,
            )
            for name, part_params in zip(names, params, strict=True)
            if name not in found
        )
        if all(name in found and found[name].state == Job.State.DONE for name in names):
            return [found[name].result for name in names]
        self._write(stage=key, done=0, total=len(names), seconds_left=None)
        raise PartsPending

    def _write(self, **fields: Any) -> None:
        if not self.row.update(heartbeat_at=timezone.now(), **fields):
            raise Interrupted

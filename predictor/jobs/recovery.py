"""A worker's heartbeat, and the repairs that it makes between beats."""

import logging
from datetime import timedelta
from threading import Thread
from typing import Any

from django.db import connection
from django.db.models import F, Q
from django.utils import timezone

from predictor.jobs.execute import execute, settle
from predictor.jobs.files import exclusive
from predictor.jobs.queue import nudge
from predictor.jobs.removal import sweep
from predictor.jobs.run import shutting_down
from predictor.models import Job, Worker

BEAT = timedelta(seconds=2)
MAX_CRASHES = 3
SWEEP_EVERY = timedelta(minutes=10)

State = Job.State
log = logging.getLogger(__name__)


def recover() -> None:
    """Put back in the queue each job whose worker died."""
    now = timezone.now()
    silent = Job.objects.filter(state=State.RUNNING, heartbeat_at__lt=now - 2 * BEAT)
    for job in silent:
        with exclusive(job) as dead:
            row = silent.filter(pk=job.pk, attempt=job.attempt)
            if dead and job.crashes + 1 < MAX_CRASHES:
                row.update(state=State.QUEUED, crashes=F("crashes") + 1)
            elif dead:
                cause = (
                    f"The worker died {MAX_CRASHES} times during this job. The usual cause is "
                    "too little memory: close other programs or use a smaller input."
                )
                row.update(state=State.FAILED, error=cause, ended_at=now)
    for job_id in Job.objects.filter(state=State.WAITING).values_list("pk", flat=True):
        settle(job_id)


class Pulse(Thread):
    """Runs beside the worker's main thread, which a job may keep busy for an hour."""

    def __init__(self, name: str, lane: str) -> None:
        super().__init__(name=name, daemon=True)
        self.lane = lane
        self.job_id: Any = None
        self.next_sweep = timezone.now()

    def work_on(self, job_id: Any) -> None:
        if shutting_down.is_set():
            return
        self.job_id = job_id
        try:
            execute(job_id)
        finally:
            self.job_id = None
            connection.close()

    def run(self) -> None:
        while not shutting_down.is_set():
            try:
                self.beat()
            except Exception as error:
                log.error("The worker missed a heartbeat: %s", error)
                connection.close()
            shutting_down.wait(BEAT.total_seconds())

    def beat(self) -> None:
        now = timezone.now()
        Worker(name=self.name, lane=self.lane, heartbeat_at=now).save()
        if self.job_id:
            Job.objects.filter(pk=self.job_id, state=State.RUNNING).update(heartbeat_at=now)
        recover()
        if self.job_id is None:
            queued = Job.due().filter(lane=self.lane)
            for job in queued.order_by("created_at").only("lane")[:20]:
                nudge(job)
            if now >= self.next_sweep:
                self.next_sweep = now + SWEEP_EVERY
                sweep()

    def leave(self) -> None:
        shutting_down.set()
        self.join(timeout=5)
        long_gone = Q(heartbeat_at__lt=timezone.now() - timedelta(days=1))
        Worker.objects.filter(Q(name=self.name) | long_gone).delete()

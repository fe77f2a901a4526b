from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from predictor.jobs import Run, enqueue, queue, recovery
from predictor.jobs import run as run_module
from predictor.jobs.execute import execute
from predictor.jobs.files import exclusive
from predictor.jobs.recovery import Pulse, recover
from predictor.jobs.run import Interrupted
from predictor.models import Job
from tests.predictor.jobs import work

pytestmark = pytest.mark.django_db


def fresh(job):
    return Job.objects.get(pk=job.pk)


def go_silent(job):
    long_ago = timezone.now() - timedelta(hours=1)
    Job.objects.filter(pk=job.pk).update(state="running", heartbeat_at=long_ago)


def test_a_message_delivered_twice_runs_the_job_once():
    job = enqueue(work.add, "Add", {"a": 2, "b": 3})
    execute(job.pk)
    execute(job.pk)
    job = fresh(job)
    assert (job.state, job.result["sum"], job.attempt) == ("done", 5, 1)


def test_a_job_for_later_is_neither_run_nor_announced_until_then(monkeypatch):
    announced = []
    monkeypatch.setattr(recovery, "nudge", announced.append)
    later = timezone.now() + timedelta(minutes=1)
    job = enqueue(work.add, "Add", {"a": 2, "b": 3}, not_before=later)
    for now, seen in [(timezone.now(), ("queued", [])), (later, ("done", [job]))]:
        monkeypatch.setattr(timezone, "now", lambda now=now: now)
        Pulse("worker", job.lane).beat()
        execute(job.pk)
        assert (fresh(job).state, announced) == seen


def test_an_upload_keeps_its_name(run_jobs):
    uploads = {"words": SimpleUploadedFile("my list.txt", b"blick"), "other": None}
    job = enqueue(work.echo_upload, "Echo", uploads=uploads)
    run_jobs()
    assert fresh(job).result == {"name": "my list.txt", "text": "blick", "other": None}


@pytest.mark.parametrize(
    ("mistake", "cause"), [(True, "The file has no words."), (False, "a fault of its own")]
)
def test_a_failure_gives_its_cause(run_jobs, mistake, cause):
    job = enqueue(work.fail, "Fail", {"mistake": mistake})
    run_jobs()
    assert fresh(job).state == "failed"
    assert cause in fresh(job).error


def test_parts_come_back_in_order_round_after_round(run_jobs):
    job = enqueue(work.two_rounds, "Powers", {"numbers": list(range(12))})
    run_jobs()
    assert fresh(job).result == {"numbers": [n**4 for n in range(12)]}
    assert set(job.parts.values_list("attempt", flat=True)) == {1}


def test_a_failed_part_fails_the_job_and_cancels_the_rest(run_jobs):
    job = enqueue(work.two_rounds, "Powers", {"numbers": [1, -1, 2]})
    run_jobs()
    assert (fresh(job).state, fresh(job).error) == ("failed", "Negative.")
    assert [p.state for p in job.parts.order_by("part")] == ["done", "failed", "cancelled"]


def test_a_cancelled_job_can_be_run_again_without_repeating_its_parts(run_jobs):
    job = enqueue(work.two_rounds, "Powers", {"numbers": [2, 3]})
    execute(job.pk)
    execute(job.parts.get(part="first#0").pk)
    queue.cancel(job)
    run_jobs()
    assert fresh(job).state == "cancelled"
    queue.retry(job)
    run_jobs()
    assert fresh(job).result == {"numbers": [16, 81]}
    assert job.parts.get(part="first#0").attempt == 1


def test_progress_gives_the_time_left_and_stops_a_cancelled_job(monkeypatch):
    job = enqueue(work.add, "Add")
    go_silent(job)
    run = Run(fresh(job))
    with monkeypatch.context() as patch:
        for now, done in [(100.0, 10), (110.0, 30)]:
            patch.setattr(run_module.time, "monotonic", lambda now=now: now)
            run.progress("Encoding", done, 100)
    assert (fresh(job).stage, fresh(job).done, fresh(job).seconds_left) == ("Encoding", 30, 35)
    queue.cancel(job)
    with pytest.raises(Interrupted):
        run.progress("Training", 0, 10)


def test_a_silent_but_living_worker_keeps_its_job():
    job = enqueue(work.add, "Add", {"a": 1, "b": 1})
    go_silent(job)
    with exclusive(job):
        recover()
        assert fresh(job).state == "running"
    recover()
    assert fresh(job).state == "queued"


def test_a_job_that_keeps_killing_its_worker_fails():
    job = enqueue(work.add, "Add", {"a": 1, "b": 1})
    states = []
    for _ in range(3):
        go_silent(job)
        recover()
        states.append(fresh(job).state)
    assert states == ["queued", "queued", "failed"]
    assert "memory" in fresh(job).error

"""Real Celery workers, on each broker."""

import os
import signal

import pytest

from harness.live import wait_for
from tests.predictor.jobs.scripts import ENQUEUE, PROGRAM, STATE


@pytest.fixture(params=["sqlite", "redis"])
def installation(request, live):
    live.program = PROGRAM
    if request.param == "redis":
        live.env["REDIS_URL"] = request.getfixturevalue("redis_url")
        live.env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    yield live
    live.close()


def test_a_job_resumes_from_its_checkpoint_after_kill_9(installation):
    folder = installation.home / "jobs" / installation.python(ENQUEUE)
    for _ in range(2):
        installation.start("worker", "--lane", "quick")

    def steps():
        lines = (folder / "steps").read_text().splitlines() if (folder / "steps").exists() else []
        return [tuple(map(int, line.split())) for line in lines]

    wait_for(lambda: len(steps()) == 3)
    assert installation.python(STATE) == "running 1"
    first = steps()[0][1]
    os.kill(first, signal.SIGKILL)
    (folder / "go").touch()
    wait_for(lambda: len(steps()) >= 6)
    wait_for(lambda: installation.python(STATE) == "done 2")
    assert [step for step, _ in steps()] == [0, 1, 2, 3, 4, 5]
    assert [pid == first for _, pid in steps()] == [True] * 3 + [False] * 3

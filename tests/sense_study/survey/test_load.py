"""Races and crashes, against the real server on each database."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from harness.crowd import Crowd, open_study, stored_answers
from harness.live import wait_for

COUNTS = """
from sense_study.survey.models import Study
from sense_study.survey.running.places import balance
study = Study.objects.get()
counts = balance(study)
print(study.participants.count(), counts.usable, counts.holding, counts.spread)
"""


@pytest.fixture(params=["sqlite", "postgres"])
def site(request):
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else ""
    live = request.getfixturevalue("live")
    live.env["DATABASE_URL"] = url
    return live


def test_twenty_double_clickers_race_for_five_places_on_two_processes(site):
    open_study(site, quota=5)
    server = site.serve("--no-worker", "--processes", 2)
    crowd = Crowd(site).run(20, at_once=20, clicks=2)
    assert (crowd.errors, crowd.admitted, crowd.finished) == ([], 5, 5)
    assert site.python(COUNTS) == "5 5 0 1"
    assert stored_answers(site) == crowd.acknowledged
    assert "Traceback" not in server.log.read_text()


def test_every_acknowledged_answer_survives_kill_9(site):
    open_study(site)
    server = site.serve("--no-worker")
    crowd = Crowd(site)
    with ThreadPoolExecutor(1) as background:
        running = background.submit(crowd.run, 60, at_once=20)
        wait_for(lambda: len(crowd.acknowledged) > 200 or running.done())
        site.kill(server)
        running.result()
    assert 200 < len(crowd.acknowledged) < 60 * 22
    assert crowd.acknowledged.items() <= stored_answers(site).items()


def test_answers_wait_for_a_long_reader_of_sqlite(live):
    open_study(live)
    live.serve("--no-worker")
    crowd = Crowd(live)
    with ThreadPoolExecutor(1) as background:
        running = background.submit(crowd.run, 10, at_once=10)
        wait_for(lambda: crowd.acknowledged or running.done())
        with closing(sqlite3.connect(live.home / "sense.sqlite3", timeout=60)) as reader:
            rows = reader.execute("SELECT * FROM survey_trial")
            assert rows.fetchone()
            time.sleep(2)
            rows.close()
        running.result()
    assert (crowd.errors, crowd.finished) == ([], 10)
    assert stored_answers(live) == crowd.acknowledged

"""Races and crashes, against the real server on each database."""

import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import requests

from harness.crowd import SLUG, Crowd, Shape, open_study, stored_answers
from harness.live import wait_for
from harness.markup import choices_of, code_of, form_of

COUNTS = """
from sense_study.survey.models import Study
from harness.studies import balance
from sense_study.survey.running import turnout
study = Study.objects.get()
counts = balance(study)
spread = max(row.most - row.fewest for row in turnout.balance(study))
print(study.participants.count(), counts.usable, counts.holding, spread)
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


def test_double_clickers_pass_the_sound_check_and_store_what_they_said(site):
    open_study(site, shape=Shape("best-worst", pages=4, media=True))
    site.serve("--no-worker")
    crowd = Crowd(site).run(6, at_once=6, clicks=2)
    assert (crowd.errors, crowd.finished, len(crowd.acknowledged)) == ([], 6, 24)
    assert stored_answers(site) == crowd.acknowledged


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


SIGN_IN = """
from django.test import Client
User.objects.update(is_staff=True, is_superuser=True)
client = Client()
client.force_login(User.objects.get(), "django.contrib.auth.backends.ModelBackend")
print(client.cookies["sessionid"].value)
"""


def test_pages_are_read_while_another_connection_holds_sqlites_write_lock(live):
    cookies = {"sessionid": open_study(live, SIGN_IN)}
    live.serve("--no-worker")
    crowd = Crowd(live).run(1, at_once=1)
    finished = f"/s/{SLUG}/p/{next(iter(crowd.acknowledged))[0]}/"

    def get(path):
        # A request that wanted the lock would wait for a minute.
        response = requests.get(live.url + path, cookies=cookies, timeout=15, allow_redirects=False)
        assert response.status_code == 200, path
        return response.text

    action, hidden = form_of(get(f"/s/{SLUG}/"))
    own = requests.post(live.url + action, hidden | {"consent": "agree"}).url.removeprefix(live.url)
    with closing(sqlite3.connect(live.home / "sense.sqlite3", isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert 'value="agree"' in get(f"/s/{SLUG}/") and 'value="agree"' in get(
            f"/s/{SLUG}/preview/"
        )
        assert choices_of(get(own)) and code_of(get(finished))
        for home in (own, finished):
            assert "TEST-1" in get(f"{home}consent/") and "TEST-1" in get(
                f"{home}consent/?download"
            )
            assert 'value="erase"' in get(f"{home}withdraw/")
        pages = ["/admin/"]
        for path in pages:
            links = re.findall(r'href="(/admin/[^"?#]*/)"', get(path))
            pages += [link for link in dict.fromkeys(links) if link not in pages]
    assert {f"/admin/studies/{SLUG}/{tab}/" for tab in ("results", "packet")} < set(pages)

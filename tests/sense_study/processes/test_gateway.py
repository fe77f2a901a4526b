import hashlib
import os
import re
import select
import socket
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil
import psycopg
import pytest
import requests

from harness.crowd import SLUG, Crowd, open_study
from harness.live import Live, wait_for
from harness.markup import choices_of, form_of
from predictor.sense.limits import MAX_REQUEST_BYTES
from tests.sense_study.processes.clients import HALF_SENT, send, stalled, until_closed

MB = 2**20
FILL = """
import os
from django.contrib.auth.models import User
from predictor.models import Job
from tests.sense_study.survey.helpers import small_study
owner = User.objects.create_superuser("admin", password="correct horse")
small_study(background_questions="How old are you?")
job = Job.objects.create(owner=owner, work="backup", state="done", result={"files": ["big.zip"]})
job.folder.mkdir(parents=True)
(job.folder / "big.zip").write_bytes(os.urandom(40 * 2**20))
from django.urls import reverse
print(reverse("jobs:download", args=[job.pk, "big.zip"]))
"""
BACKGROUNDS = """
from sense_study.survey.models import Participant
print([p.background for p in Participant.objects.filter(finished=True).order_by("pk")][-1:])
"""


def start(folder, program=None):
    live = Live(folder / "home")
    live.program = program or live.program
    live.download = live.python(FILL)
    live.server = live.serve("--no-worker")
    return live


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with closing(start(tmp_path_factory.mktemp("site"))) as live:
        yield live
        assert "Traceback" not in live.server.log.read_text()


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    program = Path(__file__).with_name("impatient.py")
    with closing(start(tmp_path_factory.mktemp("impatient"), program)) as live:
        yield live


@pytest.fixture(scope="module")
def researcher(site):
    with requests.Session() as session:
        session.get(f"{site.url}/admin/login/")
        form = {"username": "admin", "password": "correct horse"}
        form["csrfmiddlewaretoken"] = session.cookies["csrftoken"]
        session.post(f"{site.url}/admin/login/", form)
        yield session


def reach_background(site):
    page = requests.get(f"{site.url}/s/trial/", timeout=10)
    fields = {"consent": "agree"}
    while "background-0" not in page.text:
        action, hidden = form_of(page.text)
        page = requests.post(site.url + action, hidden | fields, timeout=10)
        fields = {"choice": list(choices_of(page.text).values())[:3]}
    action, hidden = form_of(page.text)
    return action, urlencode(hidden | {"background-0": "fortytwo years"})


def post(path, length, body=""):
    return (
        f"POST {path} HTTP/1.1\r\nHost: {{host}}\r\nContent-Length: {length}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}"
    )


def memory(site):
    return sum(child.memory_info().rss for child in psutil.Process(site.server.pid).children())


def peak_memory(site):
    statuses = (Path(f"/proc/{c.pid}/status") for c in psutil.Process(site.server.pid).children())
    if not Path("/proc").exists():
        return memory(site)
    return sum(1024 * int(re.search(r"VmHWM:\s*(\d+)", s.read_text())[1]) for s in statuses)


@pytest.mark.parametrize("part", HALF_SENT)
def test_200_half_sent_requests_hold_up_nobody(site, part):
    with stalled(site.port, HALF_SENT[part]) as connections:
        reach_background(site)
        assert select.select(connections, [], [], 0)[0] == []


def test_200_stalled_downloads_hold_up_nobody_and_are_not_held_in_memory(site, researcher):
    cookie = f"Cookie: sessionid={researcher.cookies['sessionid']}"
    before = memory(site)
    request = f"GET {site.download} HTTP/1.1\r\nHost: {{host}}\r\n{cookie}\r\n\r\n"
    with stalled(site.port, request) as connections:
        assert {connection.recv(12) for connection in connections} == {b"HTTP/1.1 200"}
        reach_background(site)
        # Buffers take about 1 MB a connection. Holding the file would take 40.
        assert memory(site) - before < 200 * 3 * MB

    def open_downloads():
        children = psutil.Process(site.server.pid).children()
        return [f for child in children for f in child.open_files() if f.path.endswith(".zip")]

    wait_for(lambda: not open_downloads(), 20)


def test_a_download_arrives_whole(site, researcher):
    response = researcher.get(site.url + site.download)
    stored = next(site.home.glob("jobs/*/big.zip")).read_bytes()
    assert response.headers["Content-Length"] == str(len(stored))
    assert hashlib.sha256(response.content).digest() == hashlib.sha256(stored).digest()
    assert researcher.head(site.url + site.download).status_code == 200


def test_a_body_cut_short_is_not_stored_and_can_be_sent_again(site):
    path, body = reach_background(site)
    connection = send(site.port, post(path, len(body), body.removesuffix("two+years")))
    time.sleep(0.3)
    connection.shutdown(socket.SHUT_WR)
    assert b" 303 " not in until_closed(connection)
    assert "background-0" in requests.get(site.url + path).text

    # With no length declared, as a proxy may send it.
    parts = iter([body[:9].encode(), body[9:].encode()])
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    requests.post(site.url + path, parts, headers=kind)
    assert site.python(BACKGROUNDS) == "[{'How old are you?': 'fortytwo years'}]"


def test_a_stranger_s_large_request_is_refused_unread(site):
    for path in ("/admin/login/", reach_background(site)[0]):
        with send(site.port, post(path, MAX_REQUEST_BYTES + 1)) as connection:
            assert connection.recv(12) == b"HTTP/1.1 413"
    undeclared = "POST / HTTP/1.1\r\nHost: {host}\r\nTransfer-Encoding: chunked\r\n\r\n"
    size = MAX_REQUEST_BYTES + 1
    with send(site.port, f"{undeclared}{size:x}\r\n{'a' * size}") as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_researcher_s_upload_arrives_whole_and_is_not_held_in_memory(site, researcher):
    before = peak_memory(site)
    # The token comes last, so the request passes only if Django has read to the end.
    files = {"file": os.urandom(MB) * 120}
    files["csrfmiddlewaretoken"] = (None, researcher.cookies["csrftoken"])
    assert researcher.post(f"{site.url}/admin/jobs/", files=files).status_code == 200
    assert peak_memory(site) - before < 40 * MB


def test_text_beyond_ascii_is_no_error(site):
    headers = {"Cookie": "other=é🐈".encode(), "User-Agent": b"caf\xe9"}
    assert requests.get(f"{site.url}/s/trial/?é=🐈", headers=headers).status_code == 200
    assert requests.get(f"{site.url}/s/%C3%A9%FF/").status_code == 404
    page = requests.get(f"{site.url}/admin/%C3%A9%20x/", allow_redirects=False)
    assert urlsplit(page.headers["Location"]).query == "next=/admin/%25C3%25A9%2520x/"


def test_a_silent_or_trickling_sender_is_sent_away(impatient):
    silent = [send(impatient.port, text) for text in ("", *HALF_SENT.values())]
    trickling = send(impatient.port, post("/s/trial/", 1000))
    for _ in range(100):
        if select.select([trickling], [], [], 0.2)[0]:
            break
        with suppress(ConnectionError):
            trickling.send(b"a")
    else:
        pytest.fail("the trickle was waited for")
    trickling.close()
    assert b"That was not saved" in list(map(until_closed, silent))[-1]


def test_a_slow_but_steady_sender_is_waited_for(impatient):
    with send(impatient.port, post("/s/trial/", 20_000)) as connection:
        for _ in range(20):
            connection.sendall(b"a" * 1000)
            time.sleep(0.1)
        assert connection.recv(12) == b"HTTP/1.1 200"


def test_strangers_cannot_fill_the_disk_with_bodies(impatient):
    with send(impatient.port, post("/s/trial/", 2 * MB, "a" * (MB + 1))) as connection:
        assert connection.recv(12) == b"HTTP/1.1 503"
    assert requests.post(f"{impatient.url}/s/trial/", {"a": "a" * (MB - 9)}).status_code == 200


def test_postgresql_s_connections_are_kept_and_one_that_it_ends_costs_no_request(
    live, postgres_url
):
    live.env["DATABASE_URL"] = postgres_url
    open_study(live)
    server = live.serve("--no-worker")
    ours = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    with psycopg.connect(postgres_url, autocommit=True) as database:
        for _ in range(2):
            crowd = Crowd(live).run(6, 6)
            assert (crowd.errors, crowd.finished) == ([], 6)
            # As when it restarts. 16 threads, and the one that marks the installation as running.
            ended = database.execute(f"SELECT pg_terminate_backend(pid, 9000) {ours}").fetchall()
            assert 1 < len(ended) <= 17
    live.kill(server)


def test_a_rush_of_newcomers_holds_up_nobody_who_is_answering(live, postgres_url):
    live.env["DATABASE_URL"] = postgres_url
    open_study(live)
    server = live.serve("--no-worker")
    page = requests.post(f"{live.url}/s/{SLUG}/", {"consent": "agree"}, timeout=30)
    action, hidden = form_of(page.text)
    agreeing = post(f"/s/{SLUG}/", len("consent=agree"), "consent=agree")
    with psycopg.connect(postgres_url) as database:
        database.execute("SELECT 1 FROM survey_study FOR NO KEY UPDATE")
        with stalled(live.port, agreeing) as newcomers:
            wait_for(lambda: database.execute("SELECT 1 FROM pg_locks WHERE NOT granted").rowcount)
            answer = hidden | {"choice": list(choices_of(page.text).values())[:3]}
            following = requests.post(live.url + action, answer, timeout=10)
            assert choices_of(following.text) not in ({}, choices_of(page.text))
            assert select.select(newcomers, [], [], 0)[0] == []
            database.commit()
            assert {newcomer.recv(12) for newcomer in newcomers} == {b"HTTP/1.1 303"}
    live.kill(server)

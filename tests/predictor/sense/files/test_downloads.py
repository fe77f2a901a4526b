"""Downloads from a stand-in for the publisher, which misbehaves in each way that a host can."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from harness.live import free_port
from predictor.sense.errors import SenseError
from predictor.sense.files import downloads
from predictor.sense.files.downloads import Download
from predictor.sense.files.home import folder

WORDS = b"blick\n" * 50_000


class Publisher(BaseHTTPRequestHandler):
    """Plays the server's script, a step for each request. The last step repeats."""

    def do_GET(self):
        script, asked = self.server.script, self.server.asked
        asked.append(self.path)
        step = script[min(len(asked), len(script)) - 1]
        with suppress(ConnectionError):
            self.play(step)

    def play(self, step):
        if step == "hang":
            self.server.over.wait(60)
            return
        body = {"twice": WORDS * 2, "page": b"<h1>Sign in to the Wi-Fi</h1>"}.get(step, WORDS)
        self.send_response(step if isinstance(step, int) else 200)
        self.send_header("Location", "/moved")
        if step != "endless":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:1000] if step in ("cut", "stall") else body)
        if step == "stall":
            self.server.over.wait(60)
        for _ in range(1000 * (step == "endless")):
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def host(own_home, monkeypatch):
    for name, value in {"PATIENCE": 1, "PAUSES": (0, 0), "MAX_UPLOAD_BYTES": 2**20}.items():
        monkeypatch.setattr(downloads, name, value)
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.asked, server.over = [], Event()
        url, checksum = f"http://127.0.0.1:{server.server_port}/w", hashlib.sha256(WORDS)
        server.words = Download("the words", "words.txt", url, checksum.hexdigest(), "lexicon")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.over.set()
        server.shutdown()


@pytest.mark.parametrize("script", [[200], [302, 307, 200], [503, 429, 200], ["cut", 200]], ids=str)
def test_a_redirect_or_a_passing_fault_still_gives_the_file_once(host, script):
    host.script = script
    assert host.words.fetch().read_bytes() == host.words.fetch().read_bytes() == WORDS
    assert len(host.asked) == len(script)


@pytest.mark.parametrize(
    ("step", "cause", "requests"),
    [
        (403, "its host answered 403 Forbidden", 1),
        (404, "its host answered 404 Not Found", 1),
        (503, "its host answered 503 Service Unavailable", 3),
        (302, "its host redirects in a circle", 31),
        ("cut", "the connection broke off", 3),
        ("hang", "no answer from its host", 1),
        ("stall", "the connection broke off", 3),
        ("twice", "wrong checksum", 1),
        ("page", "wrong checksum", 1),
        ("endless", "far too large", 1),
    ],
)
def test_a_failure_names_its_cause_and_the_way_round_and_keeps_nothing(host, step, cause, requests):
    host.script = [step]
    with pytest.raises(SenseError, match=rf"\({cause}\). Save the file from http") as refusal:
        host.words.fetch()
    assert refusal.value.options == ("lexicon",)
    assert (len(host.asked), list(folder("downloads").iterdir())) == (requests, [])


def test_a_host_that_takes_no_connections(host):
    with pytest.raises(SenseError, match="no answer from its host"):
        replace(host.words, url=f"http://127.0.0.1:{free_port()}/w").fetch()


def test_a_damaged_copy_is_fetched_again_by_several_at_once(host):
    host.script = [200]
    (folder("downloads") / "words.txt").write_bytes(WORDS[:-6])
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: host.words.fetch().read_bytes(), range(4))) == {WORDS}


def test_a_full_disk_is_not_blamed_on_the_host(host, small_disk, monkeypatch):
    host.script = [200]
    monkeypatch.setenv("SENSE_HOME", str(small_disk.path))
    small_disk.fill()
    with pytest.raises(OSError, match="No space left"):
        host.words.fetch()

"""Throwaway installations to measure."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from harness.live import Live, new_database


def databases() -> list[str]:
    if os.environ.get("SENSE_TEST_POSTGRES_URL"):
        return ["SQLite", "PostgreSQL"]
    print("Set SENSE_TEST_POSTGRES_URL to measure PostgreSQL too.", file=sys.stderr)
    return ["SQLite"]


@contextmanager
def installation(database: str) -> Iterator[Live]:
    with ExitStack() as stack:
        live = Live(Path(stack.enter_context(tempfile.TemporaryDirectory())) / "home")
        live.env["DATABASE_URL"] = ""
        if database == "PostgreSQL":
            server = os.environ["SENSE_TEST_POSTGRES_URL"]
            live.env["DATABASE_URL"] = stack.enter_context(new_database(server))
        yield stack.enter_context(closing(live))


def serve(live: Live) -> int:
    """Returns the server's process id once it has started up and answered a request."""
    server = live.serve("--no-worker")
    with closing(HTTPConnection("127.0.0.1", live.port)) as connection:
        connection.request("GET", "/s/nothing/")
        connection.getresponse().read()
    return server.pid

"""Installations that hold what a release stored. See `make_0_1_0.py` for what that is."""

import json
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg
import pytest
import requests

from harness.live import Live, new_database
from tests.helpers import postgres_server


def unpack(folder):
    shutil.unpack_archive(Path(__file__).with_name("0.1.0.zip"), folder)
    return folder


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return unpack(tmp_path_factory.mktemp("stored"))


@pytest.fixture(scope="module")
def facts(stored):
    return json.loads((stored / "facts.json").read_text())


@pytest.fixture(scope="module")
def upgraded(request, tmp_path_factory):
    """A running server on the release's `folder` or `backup`, and on `sqlite` or `postgres`."""
    route, database = request.param.split("-")
    files = unpack(tmp_path_factory.mktemp("release"))
    with ExitStack() as stack:
        live = Live(files / ("home" if route == "folder" else "restored"))
        if database == "postgres":
            live.env["DATABASE_URL"] = stack.enter_context(new_database(postgres_server()))
        stack.enter_context(closing(live))
        if route == "backup":
            live.command("restore", files / "backup.zip")
        elif database == "postgres":
            (live.home / "sense.sqlite3").unlink()
            with psycopg.connect(live.env["DATABASE_URL"]) as connection:
                connection.execute((files / "postgres.sql").read_text("utf-8"))
        live.serve("--no-worker")
        yield live


@pytest.fixture
def admin(upgraded):
    """Gets an admin's page, signed in with the stored password."""
    session, login = requests.Session(), f"{upgraded.url}/admin/login/"
    token = session.get(login).cookies["csrftoken"]
    session.post(
        login, {"username": "admin", "password": "correct horse", "csrfmiddlewaretoken": token}
    )

    def get(path):
        response = session.get(f"{upgraded.url}/admin/{path}")
        assert response.status_code == 200 and "/login/" not in response.url, path
        return response

    return get

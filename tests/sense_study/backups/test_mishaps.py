"""Backups and restores that are killed, crowded or short of room."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import psycopg
import pytest
import requests

from harness.live import Live, wait_for
from predictor.models import Job
from predictor.sense.errors import SenseError
from predictor.sense.files.home import folder, home
from predictor.sense.files.scratch import clear_abandoned, scratch
from sense_study.backups.archive import write_backup
from sense_study.processes.presence import alone, running
from sense_study.survey.running.participants import withdraw
from tests.sense_study.journals import files_holding, use_journal
from tests.sense_study.survey.helpers import finisher, small_study

PERSON = """
from django.contrib.auth.models import User
from tests.sense_study.survey.helpers import finisher, small_study
User.objects.create(username="admin")
finisher(small_study(), background={"Town": "Llanfairpwll"})
"""
PAUSING = Path(__file__).with_name("pausing.py")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with closing(Live(tmp_path_factory.mktemp("original") / "home")) as live:
        live.python(PERSON)
        live.backup = live.command("backup", "--out", live.home.parent).stdout.strip()
        yield live


def paused(live, *args):
    program, live.program = live.program, PAUSING
    process = live.start(*args)
    live.program = program
    wait_for(lambda: "paused" in process.log.read_text() or process.poll() is not None)
    return process


def end(live, process, how):
    process.send_signal(how)
    process.wait(30)
    if how == signal.SIGKILL:
        live.python("")  # Whatever next opens the database clears up.


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["terminated", "killed"])
def test_an_ended_backup_leaves_no_copy(original, how, tmp_path):
    process = paused(original, "backup", "--out", tmp_path)
    assert len(files_holding("Llanfairpwll", original.home)) == 2
    assert list(tmp_path.iterdir())
    end(original, process, how)
    assert files_holding("Llanfairpwll", original.home) == ["sense.sqlite3"]
    assert list(tmp_path.iterdir()) == list(original.home.glob(".*")) == []


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["terminated", "killed"])
def test_an_ended_restore_leaves_no_copy(original, live, how):
    process = paused(live, "restore", original.backup)
    assert files_holding("Llanfairpwll", live.home)
    end(live, process, how)
    assert files_holding("Llanfairpwll", live.home) == []


def test_scratch_in_use_is_left_alone(own_home, tmp_path):
    with scratch(tmp_path) as busy:
        clear_abandoned(home())
        clear_abandoned(tmp_path)
        assert busy.is_dir()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("moment", range(3))
def test_a_withdrawal_does_not_spoil_a_running_backup(own_home, tmp_path, moment):
    person = finisher(small_study())
    report = Job.objects.create(work="report", scope=person.study.job_scope, state="done")
    report.folder.mkdir(parents=True)
    for name in ("report.html", "rates.csv"):
        (report.folder / name).write_text("hers among them")
    (folder("models", "mine") / "card.json").write_text("{}")
    steps = []

    def progress(*step):
        if len(steps) == moment:
            withdraw(person)
        steps.append(step)

    write_backup(tmp_path / "backup.zip", progress)
    assert not list(report.folder.glob("*"))
    with ZipFile(tmp_path / "backup.zip") as archive:
        assert archive.namelist()[2:] == ["home/models/mine/card.json"]


def test_restore_replaces_no_namesake_but_accepts_the_same_one(live, tmp_path):
    names = ("models/mine", "pools/mine", "pools/other")
    model, pool, other = (live.home / name / "record.json" for name in names)
    for record in (model, pool, other):
        record.parent.mkdir(parents=True)
        record.write_text("from the laptop")
    backup = live.command("backup", "--out", tmp_path).stdout.strip()
    shutil.rmtree(other.parent)
    for record in (model, pool):
        record.write_text("from the server")
    refusal = live.command("restore", backup, check=False).stderr
    assert "their own models/mine, pools/mine. Nothing was changed" in refusal
    assert (model.read_text(), pool.read_text()) == ("from the server", "from the server")
    assert not other.exists()

    model.write_text("from the laptop")
    pool.parent.rename(pool.parent.with_name("renamed"))
    live.command("restore", backup)
    assert pool.read_text() == other.read_text() == "from the laptop"


@pytest.mark.parametrize("command", [["serve", "--no-worker"], ["worker", "--lane", "quick"]])
def test_restore_is_refused_while_anything_runs_and_not_after_a_kill(original, live, command):
    live.skip_demo()
    process = live.serve("--no-worker") if "serve" in command else live.start(*command)
    wait_for(process.log.read_text)
    assert "Stop the server" in live.command("restore", original.backup, check=False).stderr
    live.kill(process)
    live.command("restore", original.backup)


def test_restore_sees_a_server_elsewhere_on_its_postgresql(original, live, postgres_url, tmp_path):
    elsewhere = Live(tmp_path / "elsewhere")
    live.env["DATABASE_URL"] = elsewhere.env["DATABASE_URL"] = postgres_url
    live.skip_demo()
    server = live.serve("--no-worker")
    holders = """FROM pg_locks WHERE locktype = 'advisory'
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
    with psycopg.connect(postgres_url, autocommit=True) as database:  # even after a restart
        assert database.execute(f"SELECT pg_terminate_backend(pid, 9000) {holders}").fetchone()
        wait_for(lambda: database.execute(f"SELECT 1 {holders}").fetchone(), 20)
    assert "Stop the server" in elsewhere.command("restore", original.backup, check=False).stderr
    live.kill(server)


@pytest.mark.django_db
def test_no_server_starts_during_a_restore(own_home):
    with alone(), pytest.raises(SenseError, match="restore is under way"), running():
        pass


@pytest.mark.parametrize("journal", ["wal", "truncate"])
def test_a_full_disk_shows_in_health_and_can_be_backed_up(small_disk, tmp_path, journal):
    with closing(Live(tmp_path / "home")) as live:
        live.env["SENSE_HOME"] = str(small_disk.path)
        use_journal(live, journal, tmp_path)
        live.python(PERSON)
        server = live.serve("--no-worker")
        small_disk.fill()
        health = requests.get(f"{live.url}/health")
        assert (health.status_code, health.json()["disk"]) == (503, "No space left on device")
        small_disk.clear()
        assert requests.get(f"{live.url}/health").status_code == 200

        live.kill(server)
        live.python("")  # A clean close, after which opening in WAL mode needs room.
        small_disk.fill()
        live.command("backup", "--out", tmp_path / "safe/backup.zip")
    assert [path.name for path in (tmp_path / "safe").iterdir()] == ["backup.zip"]
    restored = Live(tmp_path / "restored")
    assert "Participants: 1." in restored.command("restore", tmp_path / "safe/backup.zip").stderr


def test_a_backup_can_be_piped(original, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    process = original.start("backup", "--out", pipe)
    with ZipFile(BytesIO(pipe.read_bytes())) as archive:
        assert b"Llanfairpwll" in archive.read("database.sqlite3")
    assert process.wait(30) == 0


def test_health_does_not_wait_for_the_write_lock(original):
    server = original.serve("--no-worker")
    with closing(sqlite3.connect(original.home / "sense.sqlite3")) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert requests.get(f"{original.url}/health", timeout=10).status_code == 200
    original.kill(server)

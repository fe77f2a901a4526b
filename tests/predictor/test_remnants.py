import sqlite3
from contextlib import closing

import pytest
import requests

from harness.live import wait_for
from tests.sense_study.journals import files_holding, use_journal

PEOPLE = """
from django.db import connection
from tests.sense_study.survey.helpers import finisher, small_study
study = small_study(recruiter="prolific", completion_url="https://app.example.org/done")
leaver = finisher(study, "a1" * 12, background={"Town": "Llanfairpwll"})
finisher(study, "b2" * 12)
"""
ERASE = """
import subprocess
from predictor.sense.files.home import home
from sense_study.survey.running.participants import withdraw
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.lifecycle import erase_recruiter_ids

def kept(text):  # In another process, since closing a file here would drop SQLite's locks.
    return subprocess.run(["grep", "-rq", text, home()]).returncode == 0

print(connection.cursor().execute("PRAGMA journal_mode").fetchone()[0])
print(kept("Llanfairpwll"), kept("a1" * 12))
withdraw(leaver)
print(kept("Llanfairpwll"), kept("a1" * 12), kept("b2" * 12))
study.state = "closed"
study.save()
erase_recruiter_ids(study, COMMAND_LINE)
print(kept("b2" * 12))
"""


@pytest.mark.parametrize("journal", ["wal", "truncate"])
def test_what_is_erased_is_at_once_in_no_file(live, journal, tmp_path):
    use_journal(live, journal, tmp_path)
    printed = live.python(PEOPLE + ERASE)
    assert printed.splitlines() == [journal, "True True", "False False True", "False"]


def test_a_reader_in_the_way_delays_only_the_clearing(live, tmp_path):
    use_journal(live, "wal", tmp_path)
    admin = "from django.contrib.auth.models import User; User.objects.create(username='admin')"
    token = live.python(f"{PEOPLE}{admin}\nprint(leaver.token)")
    live.serve("--no-worker")
    with closing(sqlite3.connect(live.home / "sense.sqlite3")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM survey_participant").fetchall()
        link = f"{live.url}/s/trial/p/{token}/withdraw/"
        assert "erased" in requests.post(link, {"withdraw": "erase"}, timeout=10).text
        assert reader.execute("SELECT COUNT(*) FROM survey_recruiterid").fetchone() == (2,)
    wait_for(lambda: not files_holding("Llanfairpwll", live.home), 20)

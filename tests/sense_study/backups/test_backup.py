import json
from zipfile import ZipFile

import pytest

from harness.live import Live, wait_for
from harness.media import SHAPES
from predictor.sense.errors import SenseError

FILL = """
from django.contrib.auth.models import User
from django.utils import timezone
from predictor.sense.files.home import folder
from harness.studies import make_study
study = make_study(owner=User.objects.create_user("owner"), title="Étude 🐈")
for n in range(5):
    person = study.participants.create(consented_at=timezone.now(), background={"Age": "null"})
    for position, question in enumerate(study.stimuli.questions.all()[:22]):
        person.trials.create(position=position, question=question, picks=7 << position % 5)
(folder("models", "mine") / "card.json").write_text("{}")
"""
DUMP = """
from django.conf import settings
from django.core.management import call_command
call_command("dumpdata", "survey", "predictor", "auth.user")
print(settings.SECRET_KEY)
"""
ADD_PAIRS = """
from django.db import transaction
from predictor.sense.files.home import home
from sense_study.survey.models import Study
study = Study.objects.get()
for n in range(20000):
    with transaction.atomic():
        study.participants.create().trials.create(position=99, picks=7)
    (home() / "writing").touch()
    __import__("time").sleep(0.005)
"""
COUNT_PAIRS = """
from sense_study.survey.models import Participant, Trial
print(Participant.objects.count() - 5, Trial.objects.filter(position=99).count())
"""


@pytest.fixture(params=["sqlite", "postgres"])
def source(request, live):
    if request.param == "postgres":
        live.env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    live.python(FILL)
    yield live
    live.close()


def test_a_backup_taken_during_writes_is_consistent(source, tmp_path):
    source.start("shell", "-c", ADD_PAIRS)
    wait_for((source.home / "writing").exists)
    source.command("backup", "--out", tmp_path / "backup.zip")
    source.close()
    target = Live(tmp_path / "new")
    target.command("restore", tmp_path / "backup.zip")
    people, answers = map(int, target.python(COUNT_PAIRS).split())
    assert people == answers > 0


def test_everything_comes_back(live, tmp_path):
    live.python(FILL)
    backup = live.command("backup", "--out", tmp_path).stdout.strip()
    target = Live(tmp_path / "new")
    target.command("restore", backup)
    assert target.python(DUMP) == live.python(DUMP)
    assert (target.home / "models/mine/card.json").read_text() == "{}"

    again = target.command("restore", backup, check=False)
    assert again.returncode == 1
    assert "already holds studies" in again.stderr


def test_a_backup_moves_a_laptop_to_postgresql_and_back(live, postgres_url, tmp_path):
    live.python(FILL + SHAPES.format(state="open"))
    server, laptop = Live(tmp_path / "server"), Live(tmp_path / "laptop")
    server.env["DATABASE_URL"] = postgres_url
    server.command("restore", live.command("backup", "--out", tmp_path).stdout.strip())
    server.command("backup", "--out", tmp_path / "server.zip")
    laptop.command("restore", tmp_path / "server.zip")
    assert laptop.python(DUMP) == live.python(DUMP)
    first, *restored = (
        {path.name: path.read_bytes() for path in (place.home / "media").iterdir()}
        for place in (live, server, laptop)
    )
    assert (len(first), restored) == (4, [first, first])
    new_row = "from harness.studies import make_study; print(make_study('next').pk)"
    assert server.python(new_row) == "3"


@pytest.mark.django_db
def test_a_wrong_file_is_refused_by_its_cause(tmp_path):
    from predictor.sense.progress import silent
    from sense_study.backups.restoring import restore_backup

    path = tmp_path / "backup.zip"
    path.write_text("word\nblick\n")
    with pytest.raises(SenseError, match="not a sense-study backup"):
        restore_backup(path, silent)
    with ZipFile(path, "w") as archive:
        archive.writestr("backup.json", json.dumps({"format": 1, "schema": ["survey.9999_later"]}))
    with pytest.raises(SenseError, match="newer sense-study"):
        restore_backup(path, silent)


def test_only_an_administrator_makes_a_backup_in_the_browser(admin_client, admin_user):
    assert admin_client.post("/admin/backup/").url.startswith("/admin/jobs/")
    admin_user.is_superuser = False
    admin_user.save()
    assert admin_client.post("/admin/backup/").status_code == 403


def test_a_backup_goes_into_a_folder_that_is_not_there_yet(live, tmp_path):
    written = live.command("backup", "--out", f"{tmp_path}/safe/").stdout.strip()
    assert [str(path) for path in (tmp_path / "safe").glob("*.zip")] == [written]

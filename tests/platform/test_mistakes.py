import gzip
import shutil
import signal

import pytest
from django.conf import settings
from django.core.management import CommandError

from harness.live import wait_for
from predictor.sense.errors import SenseError
from predictor.sense.files.home import SHIPPED, home
from predictor.sense.files.writing import replacing
from predictor.sense.models.model import load_model
from predictor.sense.nonces.verdicts import recorded
from predictor.sense.pools.pool import load_pool
from sense_study import environment
from tests.helpers import run

LEXICON = "cat\ndog\nlog\nmop\n"


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SENSE_HOME", str(tmp_path / "home"))
    (tmp_path / "words").write_text(LEXICON)
    (tmp_path / "link").symlink_to("words")
    return tmp_path


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("generate --lexicon words --out ./words", "words is also given as --lexicon"),
        ("generate --real-words words --out link", "link is also given as --real-words"),
        ("generate --out new --rejected new", "new is also given as --out"),
        ("score --file words --out words", "words is also given as --file"),
        ("phonesthemes --norms words --out words", "words is also given as --norms"),
        ("pool new --out .", r"\. is a folder. Give --out the name of a file"),
        ("score wug --model paper dax --out words/new", "words is not a folder"),
        ("analyze pilot --out words", "words is a file. Give --out the name of a folder"),
    ],
)
def test_a_bad_place_to_write_is_refused_before_any_work(here, line, message):
    with pytest.raises(CommandError, match=message):
        run(*line.split())
    assert sorted(path.name for path in here.iterdir()) == ["link", "words"]
    assert (here / "words").read_text() == LEXICON


def test_an_export_cannot_replace_the_database(here, monkeypatch):
    monkeypatch.setitem(settings.DATABASES["default"], "NAME", here / "words")
    with pytest.raises(CommandError, match="words is part of this installation"):
        run("export", "pilot", "--out", "words")


def test_an_earlier_result_is_replaced(here):
    (here / "new").write_text("old")
    line = "generate --lexicon words --no-filter --out new"
    run(*line.split())
    assert (here / "new").read_text().startswith("word,seed_word\n")


def test_a_failed_write_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError) as failure, replacing(tmp_path / "new") as draft:
        draft.open()
    assert failure.value.filename == str(tmp_path / "new")


@pytest.mark.parametrize(
    ("name", "read", "values"),
    [
        (
            "SENSE_BASE_URL",
            environment.base_url,
            ["example.org", "localhost:8000", "https://example.org/lab", "http://[x", "http://a:b"],
        ),
        (
            "DATABASE_URL",
            environment.database,
            ["lab", "mysql://a/b", "postgresql://me:secret/x@host/lab", "sqlite://"],
        ),
        ("REDIS_URL", environment.redis_url, ["localhost:6379", "redis://:secret@host:port"]),
    ],
)
def test_a_bad_address_is_named_but_not_repeated(monkeypatch, name, read, values):
    for value in values:
        monkeypatch.setenv(name, value)
        with pytest.raises(SenseError, match=f"^{name} .*should look like") as failure:
            read()
        assert "secret" not in str(failure.value)


def test_the_base_url_is_written_as_a_browser_writes_it(monkeypatch):
    monkeypatch.setenv("SENSE_BASE_URL", " HTTPS://Words.Example.org/ ")
    assert environment.base_url() == "https://words.example.org"


def test_a_data_folder_that_cannot_be_made(here, monkeypatch):
    monkeypatch.setenv("SENSE_HOME", "words")
    with pytest.raises(SenseError, match="Set SENSE_HOME"):
        home()


def test_a_damaged_database_gets_one_message(live):
    (live.home / "sense.sqlite3").write_text(LEXICON * 100)
    done = live.command("study", "list", check=False)
    assert done.stderr == "Error: Could not open the database: file is not a database\n"


def test_a_backup_goes_into_a_folder_that_is_not_there_yet(live, tmp_path):
    written = live.command("backup", "--out", f"{tmp_path}/safe/").stdout.strip()
    assert [str(path) for path in (tmp_path / "safe").glob("*.zip")] == [written]


def test_no_command_erases_the_database(live):
    done = live.command("flush", "--noinput", check=False)
    assert (done.returncode, "switched off" in done.stderr) == (1, True)


def test_ctrl_c_leaves_the_old_result_and_no_draft(live, tmp_path):
    (out := tmp_path / "new.csv").write_text("old")
    process = live.start("generate", "--out", out)
    wait_for(lambda: list(tmp_path.glob(".*.new.csv")))
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert process.log.read_text().endswith("Interrupted.\n")
    assert [path.read_text() for path in tmp_path.glob("*new.csv")] == ["old"]


@pytest.mark.parametrize("card", ["", "[]", '{"format": 1}'])
def test_a_damaged_model(here, card):
    copy = shutil.copytree(SHIPPED / "models/paper", home() / "models/copy")
    (copy / "card.json").write_text(card)
    with pytest.raises(SenseError, match="is damaged"):
        load_model("copy")


@pytest.mark.parametrize("record", ["", "[]", "{}", '{"format": 1}'])
def test_a_damaged_pool(here, record):
    (folder := home() / "pools/copy").mkdir(parents=True)
    (folder / "pool.json").write_text(record)
    (folder / "verdicts.tsv.gz").write_bytes(gzip.compress(b"wug")[:-4])
    with pytest.raises(SenseError, match="is damaged"):
        load_pool("copy")
    with pytest.raises(SenseError, match="is damaged"):
        recorded("copy", "wug")

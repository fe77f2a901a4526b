import os
import signal

import pytest
from django.conf import settings
from django.core.management import CommandError

from predictor.sense.errors import SenseError
from predictor.sense.files.home import home
from tests.helpers import run

LEXICON = "cat\ndog\nlog\nmop\n"


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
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


def test_a_data_folder_that_cannot_be_made(here, monkeypatch):
    monkeypatch.setenv("SENSE_HOME", "words")
    with pytest.raises(SenseError, match="Set SENSE_HOME"):
        home()


def test_ctrl_c_leaves_the_old_result_and_no_draft(live, tmp_path):
    (out := tmp_path / "new.csv").write_text("old")
    os.mkfifo(pipe := tmp_path / "lexicon")
    process = live.start("generate", "--lexicon", pipe, "--out", out)
    # Python drops a Ctrl+C that lands in a finaliser, and imports run many. Opening the pipe waits
    # until the command is reading it.
    with pipe.open("w"):
        assert list(tmp_path.glob(".*.new.csv"))
        process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert process.log.read_text().endswith("Interrupted.\n")
    assert [path.read_text() for path in tmp_path.glob("*new.csv")] == ["old"]

import subprocess
import sys

import pytest
from django.core.management import CommandError

from harness.live import ROOT
from predictor.sense.models.model import load_model
from tests.helpers import run


def test_train_prints_its_results(toy_norms, glove):
    options = ["--columns", "Arousal", "--scale", 0, 10, "--vectors", glove, "--compare", glove]
    out, notes = run("train", "nonces", "--norms", toy_norms, "--name", "mine", *options)
    lines = out.splitlines()
    overall = load_model("mine").card["test"]["overall"]
    assert "Columns: Word, Arousal (rating, 0 to 10)." in notes
    assert lines[:3] == [
        "mine: recipe nonces on glove.txt",
        "Language: English.",
        "Words left out because they have no vector: 1",
    ]
    row = next(line for line in lines if line.startswith("Overall")).split()
    assert row[1:7:2] == [
        f"{overall[method]['mse']:.4f}" for method in ("baseline", "knn", "model")
    ]
    assert "The paper's Table 3, refitted on the 300 words that all the vectors have" in lines


def test_score_streams_a_file_in_order(toy_model, tmp_path, monkeypatch):
    monkeypatch.setattr("predictor.sense.models.model.CHUNK", 2)
    (tmp_path / "list.txt").write_text("Bala\n\nnull\n=1+1\nbala\n")
    out, notes = run("score", "tupu", "--file", tmp_path / "list.txt", "--model", "toy")
    rows = [line.split(",") for line in out.splitlines()]
    assert [row[0] for row in rows] == ["word", "tupu", "Bala", "null", "'=1+1", "bala"]
    assert rows[0][1:] == ["valence", "arousal"]
    assert rows[3][1:] == ["", ""]
    for row in (rows[2], rows[5]):
        assert list(map(float, row[1:])) == pytest.approx(toy_model.rate(["bala"])[0], abs=1e-5)
    assert "Missing from the vocabulary of toy, so not rated (2): null, =1+1" in notes


def test_score_reads_standard_input(toy_model, live):
    command = [sys.executable, ROOT / "manage.py", "score", "--file", "-", "--model", "toy"]
    piped = subprocess.run(command, input=b"bala\ntupu\n", env=live.env, capture_output=True)
    typed = run("score", "bala", "tupu", "--model", "toy")
    assert piped.stdout.decode() == typed.out
    assert piped.stderr.decode() == "Read 2 words from stdin (ASCII, no header).\n"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["score"], "no words to rate"),
        (["score", "a", "--model", "best"], "no model named 'best'. Choose from: multilingual, no"),
        (["score", "a" * 101], "longer than 100 characters"),
        (["score", "caf\udce9"], "not valid text"),
        (["score", "--file", "absent.txt"], "absent.txt"),
        (["train", "paper", "--norms", "absent.csv"], "absent.csv"),
        (["train", "paper", "--norms", "absent.csv", "--name", "paper"], "already a model"),
    ],
)
def test_a_mistake_gets_one_message(args, message):
    with pytest.raises(CommandError, match=message):
        run(*args)

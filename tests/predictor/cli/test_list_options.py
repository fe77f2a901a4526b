import pytest
from django.core.management import CommandError

from predictor.cli.list_options import word_files
from predictor.sense.files.word_lists import WordFile
from tests.helpers import run
from tests.predictor.toy import write_list


def test_a_command_asks_and_then_says_how_it_read(tmp_path, toy_model):
    path = write_list(tmp_path / "pairs.csv", ["Prime,Target,N", "bala,kiki,1", "lolo,tiki,2"])
    with pytest.raises(CommandError, match=r"Prime, Target\? See --column"):
        run("score", "--file", path, "--model", "toy")
    out, err = run("score", "--file", path, "--model", "toy", "--column", "target")
    assert [line.split(",")[0] for line in out.splitlines()] == ["word", "kiki", "tiki"]
    assert "Columns: Target (word).\n  Other columns: Prime, N." in err


def test_an_answer_is_for_every_list_unless_it_names_one():
    options = {"lexicon": "a", "real_words": ["b"], "seeds": None}
    options |= {"column": ["real-words=2", "ortho"], "header": ["lexicon=No"]}
    assert word_files(options, ["lexicon", "real_words", "seeds"]) == {
        "lexicon": WordFile("a", "ortho", header=False),
        "real_words": [WordFile("b", "2")],
    }

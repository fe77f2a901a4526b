import pytest
from django.core.management import CommandError

from predictor.cli.file_options import table_files, word_files
from predictor.sense.errors import SenseError
from predictor.sense.files.roles import TableFile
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
    options |= {"column": ["real-words:2", "ortho"], "header": ["lexicon:No"]}
    assert word_files(options) == {
        "lexicon": TableFile("a", {"word1": "ortho"}, header=False),
        "real_words": [TableFile("b", {"word1": "2"})],
    }


def test_the_sheet_of_the_norms_is_not_looked_for_in_a_list():
    files = word_files({"lexicon": "a", "norms": "b", "sheet": ["norms:Means"]})
    assert files == {"lexicon": TableFile("a"), "norms": TableFile("b", sheet="Means")}


def test_among_tables_an_answer_is_for_the_first_that_it_can_be_about():
    options = {"responses": "a", "design": "b", "items": "c"}
    said = {"column": ["word=Time: 1", "items:item=Name"], "sheet": ["Raw", "design:Plan"]}
    assert table_files(options | said, list(options)) == {
        "responses": TableFile("a", sheet="Raw"),
        "design": TableFile("b", {"word": "Time: 1"}, "Plan"),
        "items": TableFile("c", {"item": "Name"}),
    }


def test_an_answer_about_no_file_is_refused():
    with pytest.raises(SenseError, match="No file is given that has a column"):
        word_files({"lexicon": None, "column": ["ortho"]})


def test_a_composed_study_takes_the_same_answers(tmp_path, db):
    path = write_list(tmp_path / "pairs.csv", ["bala,kiki", "lolo,tiki", "mumu,titi"])
    asked = "--items", path, "--task", "scale", "--ask", "size=How big?"
    _, err = run("compose", "sizes", *asked, "--header", "no", "--column", "column 2")
    assert "Read 3 items" in err
    assert "Columns: column 1 (variable), column 2 (item)." in err

import pytest

from predictor.sense.nonces.candidates import Sources
from tests.pool.toy import store_toy_model, toy_words, write_list


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SENSE_HOME", str(tmp_path / "home"))


@pytest.fixture
def model(tmp_path):
    return store_toy_model(tmp_path)


@pytest.fixture
def lists(tmp_path):
    """Small lists in place of the installed ones."""
    lexicon = write_list(tmp_path / "lexicon.txt", toy_words(60, seed=2))
    real_words = write_list(tmp_path / "real.txt", ["queen", "table", "jumping"])
    return Sources(lexicon=lexicon, real_words=[real_words])

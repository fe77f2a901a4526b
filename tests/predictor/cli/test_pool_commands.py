import csv

import pytest
from django.core.management import CommandError

from predictor.sense.pools.pool import WORD_COLUMNS, load_pool
from tests.helpers import run
from tests.predictor.toy import toy_words, write_list


def rows(path):
    return list(csv.reader(path.read_text().splitlines()))


@pytest.fixture
def options(tmp_path, lists):
    lexicon = write_list(tmp_path / "toy.txt", toy_words(300))
    return ["--lexicon", lexicon, "--real-words", lists.real_words[0], "--max-letters", 20]


def test_generate_filters_and_reports(tmp_path, options):
    first, second = toy_words(2)
    seeds = write_list(tmp_path / "seeds.txt", [first, "a", second])
    raw, kept, rejected = (tmp_path / name for name in ("raw.csv", "kept.csv", "rejected.csv"))
    command = [
        "generate",
        *options,
        "--preset",
        "paper",
        "--seeds",
        seeds,
        "--per-seed",
        4,
        "--seed",
        7,
    ]
    _, notes = run(*command, "--no-filter", "--out", raw)
    header, *words = rows(raw)
    assert header == ["word", "seed_word"]
    assert [seed for _, seed in words] == [first] * 4 + [second] * 4
    assert "Nothing came of a: no word in the lexicon has 1 syllable." in notes

    real = write_list(tmp_path / "more.txt", [words[0][0] + "s"])
    _, notes = run(*command, "--real-words", real, "--out", kept, "--rejected", rejected)
    assert rows(kept) == [header, *words[1:]]
    assert rows(rejected)[:2] == [
        ["word", "filter", "evidence"],
        [words[0][0], "one edit", words[0][0] + "s"],
    ]
    assert ["one", "edit", "1", "7"] in [line.split() for line in notes.splitlines()]


def test_a_failed_generate_leaves_the_old_file(tmp_path):
    out = write_list(tmp_path / "out.csv", ["precious"])
    with pytest.raises(CommandError, match=r"missing\.txt"):
        run("generate", "--lexicon", tmp_path / "missing.txt", "--out", out)
    assert out.read_text() == "precious\n"


def test_pool_goes_from_a_lexicon_to_a_stored_pool(tmp_path, options, model):
    out = tmp_path / "pool.csv"
    run("pool", "mine", *options, "--per-seed", 1, "--model", "toy", "--portable", "--out", out)
    pool = load_pool("mine")
    header, *body = rows(out)
    assert header == [*WORD_COLUMNS, "loud", "soft", "giveaway_for"]
    assert [row[0] for row in body] == pool.table["word"].tolist()
    assert pool.provenance["generator"] == {"seeds": 300, "barren": 0, "per_seed": 1, "seed": 0}
    assert pool.provenance["portable"]
    with pytest.raises(CommandError, match="already a pool named 'mine'"):
        run("pool", "mine")


def test_why_uses_a_pools_record_and_then_the_filters(tmp_path, options, model):
    own = write_list(tmp_path / "own.txt", ["zodrum", "zorshit"])
    run("pool", "mine", *options, "--candidates", own, "--model", "toy")
    assert load_pool("mine").table["word"].tolist() == ["zodrum"]
    out, _ = run(
        "why", "Zodrum", "table", "drovelt", "--preset", "paper", "--pool", "mine", *options
    )
    unknown = "The pool mine has no record of it. Checked now,"
    assert out.splitlines() == [
        "“zodrum” is in the pool, but it is a giveaway for loud (“drum”).",
        f"{unknown} “table” was rejected: it is a real word.",
        f"{unknown} “drovelt” is novel and inoffensive. Giveaways are judged when a pool is made.",
    ]

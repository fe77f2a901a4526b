"""Two real workers on Redis share a pool's rating, and one of them is killed."""

import sqlite3
from contextlib import closing

import numpy as np
import psycopg

from harness.live import wait_for
from predictor.sense.pools.pool import load_pool
from predictor.sense.words.languages import ENGLISH
from predictor.sense.words.lexicon import familiar_words
from tests.predictor.toy import toy_words, write_list

ENQUEUE = """
from django.core.files import File
from predictor.jobs import enqueue
from predictor.work.pools import make_pool
files = {key: File(open(path, "rb")) for key, path in %r.items()}
enqueue(make_pool, "Pool", {"name": "shared", "model": "toy"}, uploads=files)
"""


def test_two_workers_share_the_parts_and_survive_losing_one(
    live, redis_url, postgres_url, model, lists, tmp_path
):
    live.env |= {"REDIS_URL": redis_url, "DATABASE_URL": postgres_url}
    # English words bring enough familiar words inside them to fill several parts.
    words = [a + b for a, b in zip(toy_words(2500), familiar_words(ENGLISH)[2000:], strict=False)]
    files = {
        "candidates": write_list(tmp_path / "own.txt", words),
        "lexicon": lists.lexicon,
        "real_words": lists.real_words[0],
    }
    live.python(ENQUEUE % {key: str(path) for key, path in files.items()})
    [vectors] = (live.home / "vectors").glob("*.sqlite3")
    with psycopg.connect(postgres_url, autocommit=True) as database:

        def jobs(column, where):
            return [
                row[0] for row in database.execute(f"SELECT {column} FROM predictor_job {where}")
            ]

        # While the model's vectors are locked, each worker stays inside the part that it took.
        with closing(sqlite3.connect(vectors)) as lock:
            lock.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
            workers = [live.start("worker", "--lane", "long") for _ in range(2)]
            wait_for(lambda: len(jobs("id", "WHERE state = 'running' AND part != ''")) == 2)
            live.kill(workers[0])
        wait_for(lambda: jobs("ended_at", "WHERE parent_id IS NULL") != [None])
        assert set(jobs("state", "")) == {"done"}
        attempts = jobs("attempt", "WHERE parent_id IS NOT NULL ORDER BY attempt")
    assert attempts == [1] * (len(attempts) - 1) + [2]
    table = load_pool("shared").table
    assert len(table) > 2000
    np.testing.assert_array_equal(table[["loud", "soft"]], model.rate(table["word"].tolist()))

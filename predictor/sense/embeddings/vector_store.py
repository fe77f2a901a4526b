"""Word vectors on disk. SQLite keeps them whole through a crash and shares them among processes."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from predictor.sense.errors import SenseError

RECENT_WORDS = 20_000
"""Vectors not marked to keep are dropped once this many newer ones have come."""

_LOOKUP_SIZE = 900
_SCHEMA = """
    PRAGMA page_size = 16384;
    CREATE TABLE IF NOT EXISTS vectors (word TEXT PRIMARY KEY, keep INTEGER, vector BLOB);
    CREATE INDEX IF NOT EXISTS by_age ON vectors (keep);
"""


@dataclass(frozen=True)
class VectorStore:
    path: Path

    def get(self, words: Sequence[str]) -> dict[str, np.ndarray]:
        """The vectors of those words that are stored."""
        found = {}
        with self._open() as database:
            for start in range(0, len(words), _LOOKUP_SIZE):
                some = words[start : start + _LOOKUP_SIZE]
                marks = ", ".join("?" * len(some))
                query = f"SELECT word, vector FROM vectors WHERE word IN ({marks})"
                for word, vector in database.execute(query, some):
                    found[word] = np.frombuffer(vector, "<f4")
        return found

    def count(self) -> int:
        with self._open() as database:
            return int(database.execute("SELECT count(*) FROM vectors").fetchone()[0])

    def put(self, vectors: Iterable[tuple[str, np.ndarray]], keep: bool) -> None:
        """Store all of these or none. A word that is already here keeps its vector."""
        rows = ((word, keep, vector.astype("<f4").tobytes()) for word, vector in vectors)
        with self._open() as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)
            database.execute(
                "DELETE FROM vectors WHERE keep = 0 AND rowid <= "
                "(SELECT rowid FROM vectors WHERE keep = 0 ORDER BY rowid DESC LIMIT 1 OFFSET ?)",
                [RECENT_WORDS],
            )

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            connection = sqlite3.connect(self.path, timeout=120, isolation_level="IMMEDIATE")
            with closing(connection), connection:
                connection.executescript(_SCHEMA)
                yield connection
        except sqlite3.DatabaseError as error:
            raise SenseError(
                f"Could not use the word vectors in {self.path} ({error}). "
                "Check that the disk has room, or delete that file to have it made again."
            ) from error

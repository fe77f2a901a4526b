"""The copies of erased rows that the database's own files, or a killed backup, would keep."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection, transaction

from predictor.sense.files.home import home
from predictor.sense.files.scratch import clear_abandoned

WAIT_SECONDS = 0.05  # Answers cannot be written while a checkpoint waits for a reader.


def clear_remnants() -> None:
    """Call it on erasing personal data. In a transaction, it waits for the commit.

    A long read may be in the way, so a running server or worker calls it every few seconds too.
    With none running, SQLite clears its log when that reader closes.
    """
    if connection.in_atomic_block:
        transaction.on_commit(_clear, robust=True)
    else:
        _clear()


def _clear() -> None:
    if connection.vendor == "sqlite":
        _empty_log(connection.settings_dict["NAME"])
    clear_abandoned(home())
    for left_by_0_1_0 in home().glob("tmp????????/database.sqlite3"):
        shutil.rmtree(left_by_0_1_0.parent, ignore_errors=True)


def _empty_log(database: Path | str) -> None:
    """The write-ahead log keeps old pages, and until this runs so does the database file."""
    with suppress(FileNotFoundError, sqlite3.OperationalError):
        if Path(f"{Path(database).resolve()}-wal").stat().st_size:
            with closing(sqlite3.connect(database, timeout=WAIT_SECONDS)) as own:
                own.execute("PRAGMA synchronous=FULL")
                own.execute("PRAGMA wal_checkpoint(TRUNCATE)")

"""Servers and workers share a lock that a restore needs to itself.

It is on the data folder and on the database, as another installation may share either one.
"""

import fcntl
import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from threading import Event, Thread
from typing import Any

from django.db import Error, connection, connections

from predictor.database import data_folders
from predictor.remnants import clear_remnants
from predictor.sense.errors import SenseError

ROUND_SECONDS = 2
_KEY = 0x53454E5345  # "SENSE". PostgreSQL keeps each database's advisory locks apart.

log = logging.getLogger(__name__)


@contextmanager
def running() -> Iterator[None]:
    """For as long as a server or worker runs. Meanwhile it clears what erasures left behind."""
    refusal = "A restore is under way. Start again when it has finished."
    with _locked(shared=True, refusal=refusal) as database:
        stopping = Event()
        keeper = Thread(target=_keep, args=[database, stopping], daemon=True)
        keeper.start()
        try:
            yield
        finally:
            stopping.set()
            keeper.join(ROUND_SECONDS)


@contextmanager
def alone() -> Iterator[None]:
    with _locked(shared=False, refusal="Stop the server and its workers before you restore."):
        yield


@contextmanager
def _locked(shared: bool, refusal: str) -> Iterator[Any]:
    with ExitStack() as held:
        for folder in data_folders():
            file = held.enter_context((folder / "running.lock").open("a+"))
            try:
                fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
            except BlockingIOError:
                raise SenseError(refusal) from None
        database = None
        if connection.vendor == "postgresql":
            database = held.enter_context(closing(connections.create_connection("default")))
            database.inc_thread_sharing()
            if not _lock_database(database, shared):
                raise SenseError(refusal)
        yield database


def _lock_database(database: Any, shared: bool) -> bool:
    with database.cursor() as cursor:
        cursor.execute(f"SELECT pg_try_advisory_lock{'_shared' if shared else ''}({_KEY})")
        return bool(cursor.fetchone()[0])


def _keep(database: Any, stopping: Event) -> None:
    while not stopping.wait(ROUND_SECONDS):
        try:
            clear_remnants()
            if database:
                _lock_database(database, shared=True)  # A restart of PostgreSQL lets go of it.
        except Error:
            database.close()
        except (OSError, SenseError) as error:
            log.error("Could not clear the data folder of erased data: %s", error)

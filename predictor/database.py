import select
import threading
import time
from pathlib import Path

from django.core.management import call_command
from django.db import DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from predictor.remnants import clear_remnants
from predictor.sense.errors import SenseError
from predictor.sense.files.home import home

TRUSTED_SECONDS = 5
_thread = threading.local()


def prepare_database() -> None:
    """Create or upgrade the tables. The lock lets several processes start at once."""
    try:
        with FileLock(home() / "migrate.lock"):
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except DatabaseError as error:
        raise SenseError(f"Could not open the database: {error}") from error
    clear_remnants()


def data_folders() -> set[Path]:
    """The data folder and, if DATABASE_URL puts SQLite's file elsewhere, that folder too."""
    file = Path(connection.settings_dict["NAME"])
    elsewhere = connection.vendor == "sqlite" and file.is_file()
    return {home(), file.resolve().parent} if elsewhere else {home()}


def drop_dead_connection() -> None:
    """Before a request, so that none fails because PostgreSQL has restarted since the last.

    A test query each time would add a round trip to every page. It is needed only if the server
    has spoken unasked, as it does when it stops, or if it may have gone in silence meanwhile.
    """
    database = connections["default"]
    if database.vendor != "postgresql" or database.connection is None:
        return
    before, _thread.used = getattr(_thread, "used", 0), time.monotonic()
    if not database.connection.closed and _thread.used - before < TRUSTED_SECONDS:
        socket = select.poll()
        socket.register(database.connection, select.POLLIN)
        if not socket.poll(0):
            return
    if not database.is_usable():
        database.close()

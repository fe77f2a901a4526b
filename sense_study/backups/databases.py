"""Copying a whole database, within or between SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.models import Model

from predictor.sense.progress import Progress

BATCH = 5000


@contextmanager
def _connected(alias: str, config: dict[str, Any]) -> Iterator[str]:
    connections.settings[alias] = config
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]
        del connections.settings[alias]


@contextmanager
def sqlite_file(path: Path) -> Iterator[str]:
    """The alias of a database file, migrated to this release."""
    config = connections.settings["default"] | {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
    }
    with _connected("backup", config) as alias:
        call_command("migrate", database=alias, verbosity=0, skip_checks=True)
        yield alias


def open_despite_full_disk() -> None:
    """The first to open a database in WAL mode makes a small file, unless it shuts others out."""
    try:
        database_size()
    except DatabaseError as error:
        if getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_IOERR_SHMSIZE":
            connection.close()
            options = connection.settings_dict["OPTIONS"]
            options["init_command"] = f"PRAGMA locking_mode=EXCLUSIVE; {options['init_command']}"


def database_size() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def snapshot(path: Path, progress: Progress) -> None:
    """Write the database as it stands at one instant, while others go on writing."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as target:
            target.execute("PRAGMA synchronous=OFF")  # answers wait while this runs
            connection.connection.backup(target)
        return
    with (
        _connected("snapshot", dict(connections.settings["default"])) as alias,
        sqlite_file(path) as file,
        transaction.atomic(alias),
        connections[alias].cursor() as cursor,
    ):
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        copy_rows(alias, file, progress)


def copy_rows(source: str, target: str, progress: Progress) -> None:
    """Replace all of the target's rows, or none of them."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    database = connections[target]
    with transaction.atomic(target), database.cursor() as cursor:
        for sql in database.ops.sql_flush(no_style(), [m._meta.db_table for m in models]):
            cursor.execute(sql)
        for done, model in enumerate(models):
            progress("Copying the database", done, len(models))
            _copy_table(model, source, target)
        for sql in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(sql)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    # Not bulk_create, which would stamp each auto_now_add field with the present time.
    database, fields = connections[target], model._meta.concrete_fields
    quote = database.ops.quote_name
    sql = (
        f"INSERT INTO {quote(model._meta.db_table)} "
        f"({', '.join(quote(str(field.column)) for field in fields)}) "
        f"VALUES ({', '.join(['%s'] * len(fields))})"
    )
    names = [field.attname for field in fields]
    rows = model._base_manager.using(source).order_by().values_list(*names).iterator(BATCH)
    with database.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            prepared = [
                [f.get_db_prep_save(value, database) for f, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(sql, prepared)

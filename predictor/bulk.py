"""Many rows at a time, in statements short enough that no participant waits for SQLite."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from django.db import connection, transaction
from django.db.models import JSONField, Model, QuerySet

ROWS_AT_ONCE = 5_000


def batches(rows: list[Any], size: int = ROWS_AT_ONCE) -> Iterator[list[Any]]:
    return (rows[at : at + size] for at in range(0, len(rows), size))


def in_ranges(rows: QuerySet, size: int = ROWS_AT_ONCE) -> Iterator[QuerySet]:
    keys = sorted(rows.order_by().values_list("pk", flat=True))
    return (rows.filter(pk__range=(some[0], some[-1])) for some in batches(keys, size))


def insert_rows(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """The columns hold numbers, text or JSON.

    `bulk_create` spends ten times as long on preparing them.
    """
    quoted = connection.ops.quote_name
    table = f"{quoted(model._meta.db_table)} ({', '.join(map(quoted, columns))})"
    fields = {field.column: field for field in model._meta.fields}
    for at in (at for at, name in enumerate(columns) if isinstance(fields[name], JSONField)):
        rows = [(*row[:at], json.dumps(row[at]), *row[at + 1 :]) for row in rows]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            gaps = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {table} VALUES ({gaps})", rows)
            return
        with connection.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

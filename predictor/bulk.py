"""Many rows at a time, in statements short enough that no participant waits for SQLite."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db import connection, transaction
from django.db.models import JSONField, Model, QuerySet

ROWS_AT_ONCE = 5_000


def batches(rows: list[Any], size: int = ROWS_AT_ONCE) -> Iterator[list[Any]]:
    return (rows[at : at + size] for at in range(0, len(rows), size))


def in_ranges(rows: QuerySet, size: int = ROWS_AT_ONCE) -> Iterator[QuerySet]:
    keys = sorted(rows.order_by().values_list("pk", flat=True))
    return (rows.filter(pk__range=(some[0], some[-1])) for some in batches(keys, size))


def insert_rows(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row has the same columns, which hold numbers, text or JSON.

    `bulk_create` spends ten times as long on preparing them.
    """
    if not rows:
        return
    quoted = connection.ops.quote_name
    table = f"{quoted(model._meta.db_table)} ({', '.join(map(quoted, rows[0]))})"
    nested = {field.column for field in model._meta.fields if isinstance(field, JSONField)}
    values = ([json.dumps(row[n]) if n in nested else row[n] for n in row] for row in rows)
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            gaps = ", ".join(["%s"] * len(rows[0]))
            cursor.executemany(f"INSERT INTO {table} VALUES ({gaps})", list(values))
            return
        with connection.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in values:
                copy.write_row(row)

"""Inserting many rows. `bulk_create` spends ten times as long on preparing them."""

import json
from collections.abc import Mapping, Sequence

from django.db import connection, transaction
from django.db.models import JSONField, Model


def insert_rows(model: type[Model], rows: Sequence[Mapping[str, object]]) -> None:
    """Each row has the same columns, which hold numbers, text or JSON."""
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

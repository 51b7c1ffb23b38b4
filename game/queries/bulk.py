"""Storing a great many rows as they are. Building a model and a statement for each takes several times as long."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper

ROWS_PER_INSERT = 1000
# Both databases take the values of these as they come.
PLAIN = (models.IntegerField, models.FloatField, models.BooleanField, models.CharField, models.TextField)


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> int:
    """`names` are the fields' attributes. A value may be in its serialised form. Gives the number of rows."""
    connection = connections[DEFAULT_DB_ALIAS]
    by_name: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in names]
    to_convert = [
        (index, _converter(field, connection))
        for index, field in enumerate(fields)
        if not isinstance(field.target_field if field.is_relation else field, PLAIN)
    ]

    def as_stored(row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for index, convert in to_convert:
            if values[index] is not None:
                values[index] = convert(values[index])
        return values

    quoted = connection.ops.quote_name
    target = f"{quoted(model._meta.db_table)} ({', '.join(quoted(field.column) for field in fields)})"
    count, stored = 0, map(as_stored, rows)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        while batch := list(islice(stored, ROWS_PER_INSERT)):
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for values in batch:
                        copy.write_row(values)
            else:
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})", batch)
            count += len(batch)
    return count


def _converter(field: Any, connection: BaseDatabaseWrapper) -> Callable[[Any], Any]:
    """A field takes longer over a value than the database does over a row, so the common ones go around it."""

    def by_the_field(value: Any) -> Any:
        return field.get_db_prep_save(field.to_python(value), connection)

    if isinstance(field, models.DateTimeField):
        adapt = connection.ops.adapt_datetimefield_value
        return lambda value: adapt(datetime.fromisoformat(value) if isinstance(value, str) else value)
    if isinstance(field, models.JSONField):
        empty = by_the_field([])
        return lambda value: empty if value == [] else by_the_field(value)
    return cache(by_the_field) if isinstance(field, models.DateField) else by_the_field

"""Finding and storing one row quickly, for the queries that a crowd makes when it presses Start."""

from functools import cache
from typing import Any, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model, QuerySet

from game.queries.prepared import prepared

M = TypeVar("M", bound=Model)


def newest(model: type[M], **columns: str | int) -> M | None:
    """The row with the highest primary key among those whose columns have these values."""
    found = _newest(*columns.values(), model=model, columns=tuple(columns))
    return cast(M, found[0]) if found else None


def insert(instance: Model) -> None:
    """Stores a new row and sets its id. Like `bulk_create`, it sends no signals."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert_statement(connection.vendor, type(instance))
    with connection.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(field.pre_save(instance, True), connection) for field in fields])
        instance.pk = cursor.lastrowid if connection.vendor == "sqlite" else cursor.fetchone()[0]
    instance._state.adding, instance._state.db = False, connection.alias


@prepared
def _newest(*values: object, model: type[Model], columns: tuple[str, ...]) -> QuerySet[Any]:
    return model._default_manager.filter(**dict(zip(columns, values, strict=True))).order_by("-pk")[:1]


@cache
def _insert_statement(vendor: str, model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    return sql if vendor == "sqlite" else f"{sql} RETURNING {model._meta.pk.column}", fields

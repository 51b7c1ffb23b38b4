"""Finding one row by plain SQL. Building a query in the ORM costs three times as much as running it, which shows
when a crowd presses Start."""

from typing import TypeVar

from django.db.models import Model

M = TypeVar("M", bound=Model)


def newest(model: type[M], **columns: str | int) -> M | None:
    """The row with the highest primary key among those whose columns have these values."""
    where = " AND ".join(f'"{column}" = %s' for column in columns)
    query = f"SELECT * FROM {model._meta.db_table} WHERE {where} ORDER BY {model._meta.pk.column} DESC LIMIT 1"
    return next(iter(model._default_manager.raw(query, list(columns.values()))), None)

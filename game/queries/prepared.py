"""Queries that are built once. The ORM takes several times as long to build a query as the database does to run it,
and while it does, everybody's moves wait."""

from collections.abc import Callable, Hashable, Iterable
from datetime import date, datetime
from functools import lru_cache, wraps
from itertools import repeat
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, Field, Func, IntegerField, Model, QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")

MOST_SHAPES_PER_QUERY = 32
# For `values_list`, in place of `count()`.
ROW_COUNT = Func(template="COUNT(*)", output_field=IntegerField())


class _Argument(Expression):
    """Stands in a query for a value that comes later."""

    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Compiled(NamedTuple):
    sql: str
    parameters: tuple[Any, ...]
    # By column: the functions that turn the database's value into Python's, and the column's expression.
    converters: dict[int, tuple[list[Callable[..., object]], Expression]]
    model: type[Model] | None


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turns a function that makes a queryset, of whole models or of `values_list` tuples, into one that gives its rows.

    `build` gets stand-ins for its positional arguments, so it may only hand those to lookups; None matches nothing.
    Its keyword arguments are real. They choose the query's shape, which is compiled once for each set of them.
    """

    @lru_cache(MOST_SHAPES_PER_QUERY)
    def compiled(_vendor: str, arguments: int, **shape: Hashable) -> _Compiled:
        return _compile(build(*map(_Argument, range(arguments)), **shape))  # type: ignore[arg-type]

    @wraps(build)
    def rows(*values: P.args, **shape: P.kwargs) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        sql, parameters, converters, model = compiled(connection.vendor, len(values), **shape)  # type: ignore[arg-type]
        adapted = _adapted(values, connection)
        with connection.cursor() as cursor:
            cursor.execute(sql, [adapted[each.position] if type(each) is _Argument else each for each in parameters])
            found: list[Any] = cursor.fetchall()
        if found and converters:
            columns: list[Iterable[object]] = [*zip(*found, strict=True)]
            for column, (functions, expression) in converters.items():
                for convert in functions:
                    columns[column] = map(convert, columns[column], repeat(expression), repeat(connection))
            found = [*zip(*columns, strict=True)]
        return [model.from_db(connection.alias, (), row) for row in found] if model else found

    return rows


def execute(sql: str, *values: object) -> int:
    """Runs a plain statement, and gives the number of rows that it changed."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted(values, connection))
        changed: int = cursor.rowcount
    return changed


def _compile(queryset: QuerySet[Any, Any]) -> _Compiled:
    compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS, elide_empty=False)
    sql, parameters = compiler.as_sql()
    converters = compiler.get_converters([expression for expression, _sql, _alias in compiler.select])
    return _Compiled(sql, parameters, converters, queryset.model if queryset.query.default_cols else None)


def _adapted(values: Iterable[object], connection: BaseDatabaseWrapper) -> list[Any]:
    moment, day = connection.ops.adapt_datetimefield_value, connection.ops.adapt_datefield_value
    return [
        (moment(one) if isinstance(one, datetime) else day(one)) if isinstance(one, date) else one for one in values
    ]

"""Reading any number of rows: in flat memory, or by a list of ids."""

from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

ROWS_PER_BATCH = 100


def batches(rows: QuerySet[M], *, newest_first: bool = False) -> Iterator[list[M]]:
    """By id. Each has a query of its own, so the reader may pause between two, or go on in another thread."""
    order, beyond = ("-pk", "pk__lt") if newest_first else ("pk", "pk__gt")
    rest = rows = rows.order_by(order)
    while batch := list(rest[:ROWS_PER_BATCH]):
        yield batch
        rest = rows.filter(**{beyond: batch[-1].pk})


def one_by_one(rows: QuerySet[M], *, newest_first: bool = False) -> Iterator[M]:
    for batch in batches(rows, newest_first=newest_first):
        yield from batch


def padded(values: Collection[Any]) -> list[Any]:
    """For a query that takes any number of arguments for `__in`, so that it has only a few shapes."""
    return [*values, *[None] * (2 ** len(values).bit_length() - len(values))]

"""Figures that are derived from runs. Each is counted whole, and stored with a stamp of what it was counted from.

Nothing has to tell a figure of a change, since a changed stamp shows it. `leaderboard.recounting` is the job that
keeps the site's figures stored. A release that changes how one is counted deletes its rows in a migration.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from django.db import IntegrityError, transaction

from game.models import Player
from game.realtime.database import OUTAGES
from leaderboard import queries
from leaderboard.models import StoredFigure

T = TypeVar("T")

MOST_REMEMBERED = 512


@dataclass
class Figure(ABC, Generic[T]):
    """Make a new one for each reading: the stamp must be older than the count."""

    kind: ClassVar[str]
    # T, for msgspec to read the stored value as.
    value_type: ClassVar[Any]

    key: str
    stamp: str
    is_large: bool
    # When the stamp changes by the clock alone.
    expires_at: datetime | None = None
    player: Player | None = None

    @abstractmethod
    def count(self) -> T:
        """It only reads."""

    def latest(self) -> T | None:
        """Exact if it is small. A large one is as the job last stored it, and None until then."""
        if self.is_large:
            return next(map(self.value_of, queries.stored_figure(self.kind, self.key)), None)
        stored = self.stored_if_current()
        return self.count() if stored is None else stored

    def stored_or_counted(self) -> T:
        """Exact, for a figure that requests store."""
        if (value := self.stored_if_current()) is None:
            self.try_to_store(value := self.count())
        return value

    def stored_if_current(self) -> T | None:
        return next(
            (self.value_of(row) for row in queries.stored_figure(self.kind, self.key) if row.stamp == self.stamp), None
        )

    def store(self, value: T) -> None:
        plain = msgspec.to_builtins(value, str_keys=True)
        row = StoredFigure(kind=self.kind, key=self.key, player=self.player, stamp=self.stamp, value=plain)
        StoredFigure.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["kind", "key"], update_fields=["stamp", "value"]
        )

    def try_to_store(self, value: T) -> None:
        """A page shows it all the same if the disk is full, or its player was just deleted."""
        with suppress(IntegrityError, *OUTAGES), transaction.atomic():
            self.store(value)

    @classmethod
    def value_of(cls, row: StoredFigure) -> T:
        value: T = msgspec.convert(row.value, cls.value_type, str_keys=True)
        return value


def remembered(key: Hashable, stamp: object, count: Callable[[], T]) -> T:
    """A figure that is kept in this process's memory, since it is asked for often and cheap enough to lose."""
    slot = _memory(key)
    known: tuple[object, T] | None = slot[0]
    if known is None or known[0] != stamp:
        known = slot[0] = stamp, count()
    return known[1]


@lru_cache(MOST_REMEMBERED)
def _memory(_key: Hashable) -> list[Any]:
    return [None]

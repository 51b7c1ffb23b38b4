"""Quick reads that a crowd makes at once. They share a trip to a reader thread, which costs more than any of them."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar, cast

from django.conf import settings
from django.utils import translation

from game.realtime.database import OUTAGES
from game.realtime.turns import turn_alone

Item = TypeVar("Item")
Found = TypeVar("Found")

# While more keep coming, a trip begins no more often than this.
BUSY_SECONDS = 0.03
MOST_PER_TRIP = 100


class Lookups(Generic[Item, Found]):
    def __init__(self, read: Callable[..., Awaitable[Any]], find: Callable[[list[Item]], Sequence[Found]]) -> None:
        """`find` gives a result for each item. What it raises goes to all who share its trip."""
        self._read, self._find = read, find
        self._waiting: list[tuple[Item, asyncio.Future[Found]]] = []
        self._trips: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def look_up(self, item: Item) -> asyncio.Future[Found]:
        found: asyncio.Future[Found] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, found))
        if self._trips is None or self._trips.done():
            self._trips = asyncio.create_task(self._make_trips(), context=contextvars.Context())
        return found

    def _find_all(self, loop: asyncio.AbstractEventLoop, items: list[Item]) -> Sequence[Found]:
        with turn_alone(loop, len(items)):
            return self._find(items)

    async def _make_trips(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            trip, self._waiting = self._waiting[:MOST_PER_TRIP], self._waiting[MOST_PER_TRIP:]
            began_at = loop.time()
            try:
                results = await self._read(self._find_all, loop, [item for item, _found in trip])
                for (_item, found), result in zip(trip, results, strict=True):
                    if not found.done():
                        found.set_result(result)
            except Exception as error:
                for _item, found in trip:
                    if not found.done():
                        found.set_exception(error)
            if len(trip) + len(self._waiting) > 1 and len(self._waiting) < MOST_PER_TRIP:
                await asyncio.sleep(began_at + BUSY_SECONDS - loop.time())


class QuickReads:
    def __init__(self, read: Callable[..., Awaitable[Any]]) -> None:
        self._lookups = Lookups(read, _run_all)

    async def read(self, query: Callable[[], Found]) -> Found:
        """Like `Readers.read`, for a query or two by key: the others of its trip wait for it."""
        outcome = await self._lookups.look_up((query, translation.get_language() or settings.LANGUAGE_CODE))
        if isinstance(outcome, Exception):
            raise outcome
        return cast(Found, outcome)


def _run_all(queries: list[tuple[Callable[[], object], str]]) -> list[object]:
    outcomes = []
    for query, language in queries:
        if language != translation.get_language():
            translation.activate(language)
        try:
            outcomes.append(query())
        except OUTAGES:
            raise
        except Exception as error:
            outcomes.append(error)
    return outcomes

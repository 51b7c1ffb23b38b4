"""Quick reads that a crowd makes at once. They share a trip to a reader thread, which costs more than any of them."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, TypeVar, cast

from django.conf import settings
from django.utils import translation

from game.realtime.database import OUTAGES

Found = TypeVar("Found")
# With the language in which it was asked.
_Query: TypeAlias = tuple[Callable[[], object], str]

# While more keep coming, a trip begins no more often than this.
BUSY_SECONDS = 0.03
MOST_PER_TRIP = 100


class QuickReads:
    def __init__(self, read: Callable[..., Awaitable[Any]]) -> None:
        self._read = read
        self._waiting: list[tuple[_Query, asyncio.Future[object]]] = []
        self._trips: asyncio.Task[None] | None = None

    async def read(self, query: Callable[[], Found]) -> Found:
        """Like `Readers.read`, for a query or two by key: the others of its trip wait for it."""
        found: asyncio.Future[object] = asyncio.get_running_loop().create_future()
        self._waiting.append(((query, translation.get_language() or settings.LANGUAGE_CODE), found))
        if self._trips is None or self._trips.done():
            self._trips = asyncio.create_task(self._make_trips(), context=contextvars.Context())
        outcome = await found
        if isinstance(outcome, Exception):
            raise outcome
        return cast(Found, outcome)

    async def _make_trips(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            trip, self._waiting = self._waiting[:MOST_PER_TRIP], self._waiting[MOST_PER_TRIP:]
            began_at = loop.time()
            try:
                outcomes = await self._read(_run_all, [query for query, _found in trip])
            except Exception as error:
                outcomes = [error] * len(trip)
            for (_query, found), outcome in zip(trip, outcomes, strict=True):
                if not found.done():
                    found.set_result(outcome)
            if len(trip) + len(self._waiting) > 1 and len(self._waiting) < MOST_PER_TRIP:
                await asyncio.sleep(began_at + BUSY_SECONDS - loop.time())


def _run_all(queries: list[_Query]) -> list[object]:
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

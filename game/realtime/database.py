"""Queries from the event loop. Channels runs all of them on one thread, where a slow one stalls every socket."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.utils import translation

from game.limits import TokenBucket
from game.refusals import Unavailable

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

OUTAGES = (OperationalError, InterfaceError)
# Work that has waited this long for its turn is refused, so an outage builds no backlog.
PATIENCE_SECONDS = 6
COMPLAINT_INTERVAL_SECONDS = 5

_complaints = TokenBucket(1 / COMPLAINT_INTERVAL_SECONDS, 1)


class Readers(ThreadPoolExecutor):
    def __init__(self, giving_way: Callable[[], AbstractContextManager[None]]) -> None:
        super().__init__(4, thread_name_prefix="reader")
        self._giving_way = giving_way

    async def read(self, query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `query` on a reader thread. Raises Unavailable when the database is."""
        deadline = time.monotonic() + PATIENCE_SECONDS

        def run() -> T:
            if time.monotonic() > deadline:
                raise Unavailable
            try:
                with self._giving_way():
                    return query(*args, **kwargs)
            except OUTAGES as error:
                report_outage(error)
                raise Unavailable from error
            finally:
                release_connection()

        return await asyncio.get_running_loop().run_in_executor(self, carry_language(run))


class FewAtATime(asyncio.Semaphore):
    """For work that a crowd asks for at one moment.

    The event loop hands out the places, so the readers rest while it is busy. Otherwise it would wait for the
    interpreter lock after each system call, and everybody's moves with it.
    """

    def __init__(self) -> None:
        super().__init__(2)


def carry_language(work: Callable[[], T]) -> Callable[[], T]:
    """Lets work on another thread speak the caller's language."""
    return translation.override(translation.get_language())(work)


def release_connection() -> None:
    """PostgreSQL's goes back to the pool, which checks its health. SQLite's stays open, since opening one is slow."""
    if connection.vendor != "sqlite" or connection.close_at is not None:  # Set for one that can only read.
        connection.close()


def report_outage(error: Exception) -> None:
    if _complaints.take():
        logger.error("The database is unavailable: %s", " ".join(str(error).split()))

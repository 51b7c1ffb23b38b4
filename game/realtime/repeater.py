"""Work that serves open sockets, and so goes on only while there are some."""

import asyncio
from collections.abc import Awaitable, Callable

from game.realtime.jobs import log_failure
from game.realtime.scheduler import Scheduler

RETRY_SECONDS = 1


class Repeater:
    """Once started, calls `work` again `gap` seconds after each return, as long as `as_long_as()` is true."""

    def __init__(
        self,
        scheduler: Scheduler,
        work: Callable[[], Awaitable[None]],
        *,
        as_long_as: Callable[[], object],
        gap: float = 0,
    ) -> None:
        self._scheduler, self._work, self._is_needed, self._gap = scheduler, work, as_long_as, gap
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Does nothing while it runs already."""
        if (self._task is None or self._task.done()) and self._is_needed():
            self._task = self._scheduler.spawn(self._repeat())

    async def _repeat(self) -> None:
        while self._is_needed():
            try:
                await self._work()
            except Exception as error:
                log_failure(self._work, error)
                await asyncio.sleep(RETRY_SECONDS)
            await asyncio.sleep(self._gap)

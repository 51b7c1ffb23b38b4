"""Recurring work. A job sleeps until something is due, so that an idle site does nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from game import clock
from game.refusals import Unavailable

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5
# The wall clock can be set, and a machine can sleep, so a moment that is due is looked for this often.
LOOK_AT_CLOCK_SECONDS = 1


class Job:
    """Runs in every process: at the start, when a notice of `woken_by` is heard, and at the moment that `work` gave.

    `work` gives None if it has nothing coming. `every` has it run that often at least, for what no notice announces.
    Notices that come while it runs, or within `gap` seconds after, wake it once. After a failure it tries again.
    """

    def __init__(
        self,
        work: Callable[[], Awaitable[datetime | None]],
        *,
        woken_by: Sequence[str] = (),
        every: timedelta | None = None,
        gap: float = 0,
    ) -> None:
        self.woken_by = woken_by
        self.due_at: datetime | None = None
        self._work, self._every, self._gap = work, every, gap
        self._woken = asyncio.Event()

    def wake(self, _notice: object = None) -> None:
        self._woken.set()

    async def run_forever(self) -> None:
        while True:
            self._woken.clear()
            self.due_at, longest_sleep = None, self._every.total_seconds() if self._every else None
            try:
                self.due_at = await self._work()
            except Exception as error:
                log_failure(self._work, error)
                longest_sleep = RETRY_SECONDS
            await asyncio.sleep(self._gap)
            with suppress(TimeoutError):
                async with asyncio.timeout(longest_sleep):
                    await self._woken.wait()


def log_failure(work: object, error: Exception) -> None:
    if not isinstance(error, Unavailable):  # An outage is logged where it is met.
        logger.error("The background job %r failed", work, exc_info=error)


async def wake_when_due(jobs: Iterable[Job]) -> None:
    while True:
        await asyncio.sleep(LOOK_AT_CLOCK_SECONDS)
        now = clock.now()
        for job in jobs:
            if job.due_at and job.due_at <= now:
                job.wake()

"""Work that goes on beside the sockets, with no cron job."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from game import clock
from game.models import Lease
from game.realtime.jobs import Job, wake_when_due
from game.realtime.writer import Writer
from game.refusals import Unavailable

RENEWALS_PER_LEASE = 3


class Scheduler:
    def __init__(self, writer: Writer) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._writer = writer
        self.jobs: list[Job] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        if self.loop is None:
            self.loop = asyncio.get_running_loop()
            self.spawn(wake_when_due(self.jobs))
            for job in self.jobs:
                self.spawn(job.run_forever())

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Starts a task, and holds on to it: the event loop keeps only a weak reference."""
        # In a context of its own, so that it keeps neither the language nor the thread of the request that started it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def with_lease(self, name: str, life: timedelta, job: Callable[[], Awaitable[None]]) -> bool:
        """Runs `job`, unless any process holds the lease: one lasts for `life`, and is renewed while its job runs."""
        taken_at = await self._writer.write(_take_lease, name, life)
        if taken_at:
            renewing = self.spawn(self._keep_renewing(name, life, taken_at))
            try:
                await job()
            finally:
                renewing.cancel()
        return taken_at is not None

    async def _keep_renewing(self, name: str, life: timedelta, taken_at: datetime | None) -> None:
        while taken_at:
            await asyncio.sleep(life.total_seconds() / RENEWALS_PER_LEASE)
            with suppress(Unavailable):
                taken_at = await self._writer.write(_renew_lease, name, taken_at)


def _take_lease(name: str, life: timedelta) -> datetime | None:
    lease, is_new = Lease.objects.get_or_create(job=name, defaults={"taken_at": clock.now()})
    if is_new:
        return lease.taken_at
    # A lease far in the future was taken before the clock was set back.
    return _renew_lease(name, lease.taken_at) if abs(clock.now() - lease.taken_at) > life else None


def _renew_lease(name: str, taken_at: datetime) -> datetime | None:
    """None if another process has taken it since."""
    now = clock.now()
    return now if Lease.objects.filter(job=name, taken_at=taken_at).update(taken_at=now) else None

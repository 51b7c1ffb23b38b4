"""Work that goes on beside the sockets, with no cron job."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from datetime import timedelta
from typing import Any, TypeAlias

from game import clock
from game.models import Lease
from game.realtime.commits import write
from game.refusals import Unavailable

logger = logging.getLogger(__name__)

Service: TypeAlias = Callable[[], Awaitable[None]]

_services: list[tuple[Service, float]] = []
_tasks: set[asyncio.Task[None]] = set()
_started = False


def every(seconds: float) -> Callable[[Service], Service]:
    """Has every server process call the function at start-up, and again `seconds` after each return or failure."""

    def register(service: Service) -> Service:
        _services.append((service, seconds))
        return service

    return register


async def my_turn(job: str, interval: timedelta) -> bool:
    """True for one process among all that share the database, once in each interval."""
    return await write(_take_lease, job, interval)


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Starts a task, and holds on to it: the event loop keeps only a weak reference."""
    # In a context of its own, so that it keeps neither the language nor the thread of the request that started it.
    task = asyncio.create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


def start() -> None:
    global _started
    if not _started:
        _started = True
        for service, seconds in _services:
            spawn(_repeat(service, seconds))


async def _repeat(service: Service, seconds: float) -> None:
    while True:
        try:
            await service()
        except Unavailable:
            pass  # The outage is logged where it is met.
        except Exception:
            logger.exception("The background job %s failed", service.__name__)
        await asyncio.sleep(seconds)


def _take_lease(job: str, interval: timedelta) -> bool:
    now = clock.now()
    if Lease.objects.get_or_create(job=job, defaults={"taken_at": now})[1]:
        return True
    # A lease far in the future was taken before the clock was set back.
    held = Lease.objects.filter(job=job).exclude(taken_at__range=(now - interval, now + interval))
    return held.update(taken_at=now) == 1

"""Whose sockets are open: capping their number over all workers, and ending them when their owner changes."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Protocol

from django.conf import settings

from game import clock, metrics
from game.models import SocketEnding
from game.players.handshake import Handshake
from game.realtime.bus import Bus, Notice, publish_on_commit
from game.realtime.presence import Presence
from game.realtime.repeater import Repeater
from game.realtime.scheduler import Scheduler

LIMIT_PASSED = 4008

END_TOPIC = "end-sockets"
# Nearly everyone has one or two sockets, and reporting those would cost more than it guards.
FEWEST_REPORTED = 3
CHECK_SECONDS = 5


class Closable(Protocol):
    handshake: Handshake

    async def close(self, code: int) -> None: ...


def announce_ending(instance: SocketEnding, **_: object) -> None:
    """Receives `post_save`."""
    publish_on_commit(END_TOPIC, instance.notice)


class OpenSockets:
    """Workers tell each other their counts, so that a handshake never waits for Redis."""

    def __init__(self, bus: Bus, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        # With the moment since which each socket is known to be theirs.
        self._by_holder: dict[str, dict[Closable, datetime]] = {}
        self._counts = Presence(bus, scheduler, "open-sockets")
        self._checks: list[Repeater] = []
        bus.listen(END_TOPIC, self.end)

    @property
    def any_are_open(self) -> bool:
        """In this process."""
        return bool(self._by_holder)

    def while_any_are_open(self, check: Callable[[], Awaitable[None]]) -> None:
        """Has `check` called every few seconds, to look in the database for what a lost notice would have said."""

        async def wait_and_check() -> None:
            await asyncio.sleep(CHECK_SECONDS)
            if self.any_are_open:
                await check()

        self._checks.append(Repeater(self._scheduler, wait_and_check, as_long_as=lambda: self.any_are_open))

    def add(self, holder: str, socket: Closable, most: int) -> bool:
        """False if `holder` has `most` sockets already."""
        elsewhere = sum(counts.get(holder, 0) for counts in self._counts.elsewhere())
        if settings.CANFIELD_LIMITS and len(self._by_holder.get(holder, ())) + elsewhere >= most:
            metrics.LIMITS_HIT.labels("sockets").inc()
            return False
        self._by_holder.setdefault(holder, {})[socket] = clock.now()
        for check in self._checks:
            check.start()
        self._report(holder)
        return True

    def remove(self, holder: str, socket: Closable) -> None:
        del self._by_holder[holder][socket]
        self._report(holder)
        if not self._by_holder[holder]:
            del self._by_holder[holder]

    def everyone(self) -> set[Closable]:
        """In this process."""
        return {socket for sockets in self._by_holder.values() for socket in sockets}

    def _report(self, holder: str) -> None:
        if settings.CANFIELD_LIMITS:
            count = len(self._by_holder[holder])
            self._counts.update({holder: count if count >= FEWEST_REPORTED else None})

    def end(self, notice: Notice, made_at: datetime | None = None) -> None:
        """A notice that is read late spares the sockets that came after it."""
        held = [pair for holder in notice["holders"] for pair in self._by_holder.get(holder, {}).items()]
        for socket in {socket for socket, since in held if made_at is None or since < made_at}:
            self._scheduler.spawn(socket.close(notice["code"]))

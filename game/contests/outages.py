"""Knowing afterwards when the site was down. While a contest is on, each process leaves a heartbeat in SQL."""

import time
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from game import clock
from game.models import Lease
from game.models.outage import Outage
from game.realtime.services import Services

HEARTBEAT = "heartbeat"
BEAT_SECONDS = 1
SHORTEST = timedelta(seconds=3)

# Has the process's watch `note`, for a transaction that was not handed it.
deciding = Signal()


class Gap(NamedTuple):
    """An outage, by a contest's clock."""

    from_ms: int
    to_ms: int


def gaps(starts_at: datetime, until_ms: int) -> list[Gap]:
    """The outages that a contest met before its clock read `until_ms`. The last may end later than that."""
    return gaps_among(outages_since(starts_at), starts_at, until_ms)


def outages_since(moment: datetime) -> list[Outage]:
    return list(Outage.objects.filter(ended_at__gt=moment).order_by("began_at"))


def gaps_among(outages: Iterable[Outage], starts_at: datetime, until_ms: int) -> list[Gap]:
    """Like `gaps`, so that one query can serve many contests."""

    def reading(moment: datetime) -> int:
        return max((moment - starts_at) // timedelta(milliseconds=1), 0)

    until = starts_at + timedelta(milliseconds=until_ms)
    met = (outage for outage in outages if outage.ended_at > starts_at and outage.began_at <= until)
    return [Gap(reading(outage.began_at), reading(outage.ended_at)) for outage in met]


class OutageWatch:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._contests: list[QuerySet[Any]] = []
        # By time.monotonic(), so that a wall clock that is set forward looks like no outage.
        self._well_at: float | None = None
        services.scheduler.every(BEAT_SECONDS, self._beat)

    def watch_while(self, running: QuerySet[Any]) -> None:
        self._contests.append(running)

    def note(self, **_: object) -> None:
        """Stores the outage that has just ended, if any. Call it in a transaction before deciding a result."""
        if self._unwell_for() < timedelta(seconds=BEAT_SECONDS):
            return
        heartbeat = Lease.objects.select_for_update()
        last, _is_new = heartbeat.get_or_create(job=HEARTBEAT, defaults={"taken_at": clock.now()})
        now, noted_at = clock.now(), time.monotonic()
        if (silence := min(now - last.taken_at, self._unwell_for())) > SHORTEST:
            Outage.objects.create(began_at=now - silence, ended_at=now)
        Lease.objects.filter(job=HEARTBEAT).update(taken_at=now)
        # Not the time of the commit: one that hangs is an outage too.
        transaction.on_commit(lambda: self._was_well(noted_at))

    def _unwell_for(self) -> timedelta:
        return timedelta.max if self._well_at is None else timedelta(seconds=time.monotonic() - self._well_at)

    def _was_well(self, at: float) -> None:
        self._well_at = at

    async def _beat(self) -> None:
        if await self._services.read(lambda: any(running.exists() for running in self._contests)):
            await self._services.write(self.note)
        else:
            self._was_well(time.monotonic())

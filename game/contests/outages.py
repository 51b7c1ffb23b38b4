"""Knowing afterwards when the site was down. While a contest is on, each process leaves a heartbeat in SQL."""

import time
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from game import clock
from game.models import Lease
from game.models.outage import Outage
from game.realtime.services import Services

HEARTBEAT = "heartbeat"
BEAT_SECONDS = 1
SHORTEST = timedelta(seconds=3)


class Gap(NamedTuple):
    """An outage, by a contest's clock."""

    from_ms: int
    to_ms: int


def gaps(starts_at: datetime, until_ms: int) -> list[Gap]:
    """The outages that a contest met before its clock read `until_ms`. The last may end later than that."""

    def reading(moment: datetime) -> int:
        return max((moment - starts_at) // timedelta(milliseconds=1), 0)

    met = Outage.objects.filter(ended_at__gt=starts_at, began_at__lte=starts_at + timedelta(milliseconds=until_ms))
    return [Gap(reading(outage.began_at), reading(outage.ended_at)) for outage in met.order_by("began_at")]


class OutageWatch:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._contests: list[QuerySet[Any]] = []
        # By time.monotonic(), so that a wall clock that is set forward looks like no outage.
        self._well_at: float | None = None
        services.scheduler.every(BEAT_SECONDS, self._beat)

    def watch_while(self, running: QuerySet[Any]) -> None:
        self._contests.append(running)

    def note(self) -> None:
        """Stores the outage that has just ended, if any. Call it in a transaction before deciding a result."""
        unwell = timedelta.max if self._well_at is None else timedelta(seconds=time.monotonic() - self._well_at)
        if unwell.total_seconds() < BEAT_SECONDS:
            return
        now = clock.now()
        last, _is_new = Lease.objects.select_for_update().get_or_create(job=HEARTBEAT, defaults={"taken_at": now})
        if (silence := min(now - last.taken_at, unwell)) > SHORTEST:
            Outage.objects.create(began_at=now - silence, ended_at=now)
        Lease.objects.filter(job=HEARTBEAT).update(taken_at=now)
        transaction.on_commit(self._was_well)

    def _was_well(self) -> None:
        self._well_at = time.monotonic()

    async def _beat(self) -> None:
        if await self._services.read(lambda: any(running.exists() for running in self._contests)):
            await self._services.write(self.note)
        else:
            self._was_well()

"""Keeps fair deals made ahead, since a crowd takes them far faster than they can be found."""

from datetime import datetime, timedelta

from django.conf import settings

from game import clock, engine
from game.contests.outages import STARTED
from game.duels.models import SpareDeck
from game.realtime.jobs import Job
from game.realtime.services import Services
from game.solver.grading import quick_deal
from game.solver.pool import Busy, Pool, WorkerDied

RETRY = timedelta(seconds=30)
PATIENCE_SECONDS = 120


class Stock:
    """Each process tops it up by itself, so it may hold one deck too many for each."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._pool = Pool(workers=1, queue_size=1)
        self._is_wanted_now = False
        self.job = Job(self._top_up, woken_by=[STARTED])

    def run_out(self) -> None:
        self._is_wanted_now = True
        self.job.wake()

    async def _top_up(self) -> datetime | None:
        while await self._services.read(SpareDeck.objects.count) < (
            settings.CANFIELD_DUEL_STOCK or self._is_wanted_now
        ):
            try:
                deck, solution = await self._pool.run(PATIENCE_SECONDS, quick_deal)
            except (Busy, WorkerDied):
                return clock.now() + RETRY
            made = {"deck": engine.format_deck(deck), "solution": " ".join(solution)}
            await self._services.write(SpareDeck.objects.create, **made)
            self._is_wanted_now = False
        return None

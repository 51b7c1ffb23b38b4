"""Keeps fair deals made ahead, since a crowd takes them far faster than they can be found."""

import asyncio
from contextlib import suppress

from django.conf import settings

from game import engine
from game.duels.models import SpareDeck
from game.realtime.services import Services
from game.solver.grading import quick_deal
from game.solver.pool import Busy, Pool, WorkerDied

CHECK_SECONDS = 30
PATIENCE_SECONDS = 120


class Stock:
    """Each process tops it up by itself, so it may hold one deck too many for each."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._pool = Pool(workers=1, queue_size=1)
        self._woken = asyncio.Event()
        self._is_wanted_now = False
        services.scheduler.every(0.1, self._top_up)

    def run_out(self) -> None:
        self._is_wanted_now = True
        self._woken.set()

    async def _top_up(self) -> None:
        self._woken.clear()
        with suppress(Busy, WorkerDied):
            while await self._services.read(SpareDeck.objects.count) < (
                settings.CANFIELD_DUEL_STOCK or self._is_wanted_now
            ):
                deck, solution = await self._pool.run(PATIENCE_SECONDS, quick_deal)
                made = {"deck": engine.format_deck(deck), "solution": " ".join(solution)}
                await self._services.write(SpareDeck.objects.create, **made)
                self._is_wanted_now = False
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), CHECK_SECONDS)

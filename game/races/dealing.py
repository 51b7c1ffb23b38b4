"""Has a room's next deck made while its players get ready, by one process."""

import asyncio
import logging
from datetime import timedelta

from game import engine
from game.dailies.making import Dealer
from game.models import Lease
from game.races import rooms
from game.races.models import Room
from game.realtime.services import Services
from game.refusals import Refusal

logger = logging.getLogger(__name__)

LEASE_LIFE = timedelta(seconds=10)
RETRY_SECONDS = 1


async def deal(services: Services, dealer: Dealer, room_id: int) -> None:
    """After a failure the lease runs out, and the room asks again."""
    lease = f"deck-for-room-{room_id}"

    async def make_deck() -> None:
        if await services.read(Room.objects.filter(pk=room_id, next_deck="").exists):
            await services.write(_store, room_id, *await dealer.fresh_deck())
        await services.write(Lease.objects.filter(job=lease).delete)

    try:
        if await services.scheduler.with_lease(lease, LEASE_LIFE, make_deck):
            return
    except Refusal:
        pass
    except Exception:
        logger.exception("Making a deck for a race failed")
    await asyncio.sleep(RETRY_SECONDS)


def _store(room_id: int, deck: engine.Deck, solution: list[str]) -> None:
    made = {"next_deck": engine.format_deck(deck), "next_solution": " ".join(solution)}
    if Room.objects.filter(pk=room_id, next_deck="").update(**made):
        rooms.advance(room_id)

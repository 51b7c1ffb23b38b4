"""Takes on searches within the limits, and sends each result as an `advice` message when it is ready."""

import itertools
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from game.coach import limits
from game.realtime import background
from game.realtime.database import read
from game.realtime.socket import Socket, encode
from game.refusals import RateLimited
from game.solver.pool import Busy, Pool, WorkerDied

logger = logging.getLogger(__name__)

Fields: TypeAlias = dict[str, Any]

BUSY = _("The coach is busy. Try again in a moment.")
STILL_THINKING = _("The coach is still working on your last questions.")
TOO_MANY = _("You have asked the coach a great deal. Try again in an hour.")

pool = Pool(limits.WORKERS, limits.QUEUED_SEARCHES)
_under_way: Counter[str] = Counter()
_tickets = itertools.count(1)


async def commission(
    socket: Socket, player_id: int | None, about: Fields, search: Callable[[], Awaitable[Fields]]
) -> Fields:
    """Starts `search`, and gives the fields for the reply. `about` is repeated in the advice. Raises RateLimited."""
    player, address = f"player:{player_id or socket.handshake.browser}", f"address:{socket.handshake.address}"
    await read(_spend, player, address)
    if settings.CANFIELD_LIMITS and _under_way[player] >= limits.SEARCHES_AT_ONCE_PER_PLAYER:
        raise RateLimited(STILL_THINKING)
    if settings.CANFIELD_LIMITS and _under_way[address] >= limits.SEARCHES_AT_ONCE_PER_ADDRESS:
        raise RateLimited(BUSY)
    ticket, askers = next(_tickets), Counter([player, address])
    _under_way.update(askers)
    background.spawn(_advise(socket, {"type": "advice", "ticket": ticket} | about, search, askers))
    return {"searching": True, "ticket": ticket}


def _spend(player: str, address: str) -> None:
    limits.SEARCHES_PER_PLAYER.spend(player, TOO_MANY)
    limits.SEARCHES_PER_ADDRESS.spend(address, TOO_MANY)


async def _advise(
    socket: Socket, advice: Fields, search: Callable[[], Awaitable[Fields]], askers: Counter[str]
) -> None:
    global _under_way
    with translation.override(socket.handshake.language):
        try:
            advice |= await search()
        except (Busy, WorkerDied) as failure:
            if isinstance(failure, WorkerDied):
                logger.error("A worker of the coach died; the next search starts another")
            advice |= {"verdict": "unknown", "busy": True, "message": str(BUSY)}
        finally:
            _under_way -= askers
    socket.push(f"advice:{advice['about']}", encode(advice))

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
from game.realtime.socket import Socket, encode
from game.refusals import RateLimited, Refusal
from game.solver.pool import Busy, WorkerDied

logger = logging.getLogger(__name__)

Fields: TypeAlias = dict[str, Any]

BUSY = _("The coach is busy. Try again in a moment.")
STILL_THINKING = _("The coach is still working on your last questions.")
TOO_MANY = _("You have asked the coach a great deal. Try again in an hour.")


class SearchQueue:
    def __init__(self) -> None:
        self._under_way: Counter[str] = Counter()
        self._tickets = itertools.count(1)

    async def submit(
        self, socket: Socket, player_id: int | None, about: Fields, search: Callable[[], Awaitable[Fields]]
    ) -> Fields:
        """Starts `search`, and gives the reply's fields. `about` is repeated in the advice. Raises RateLimited."""
        player, address = f"player:{player_id or socket.handshake.browser}", f"address:{socket.handshake.address}"
        await socket.read(_spend, player, address)
        if settings.CANFIELD_LIMITS and self._under_way[player] >= limits.SEARCHES_AT_ONCE_PER_PLAYER:
            raise RateLimited(STILL_THINKING)
        if settings.CANFIELD_LIMITS and self._under_way[address] >= limits.SEARCHES_AT_ONCE_PER_ADDRESS:
            raise RateLimited(BUSY)
        ticket, askers = next(self._tickets), Counter([player, address])
        self._under_way.update(askers)
        socket.services.scheduler.spawn(
            self._advise(socket, {"type": "advice", "ticket": ticket} | about, search, askers)
        )
        return {"searching": True, "ticket": ticket}

    async def _advise(
        self, socket: Socket, advice: Fields, search: Callable[[], Awaitable[Fields]], askers: Counter[str]
    ) -> None:
        with translation.override(socket.handshake.language):
            try:
                advice |= await search()
            except (Busy, WorkerDied) as failure:
                if isinstance(failure, WorkerDied):
                    logger.error("A worker of the coach died; the next search starts another")
                advice |= {"verdict": "unknown", "busy": True, "message": str(BUSY)}
            except Refusal as refusal:
                advice |= {"verdict": "unknown", "busy": True, "message": str(refusal)}
            finally:
                self._under_way -= askers
        socket.push(f"advice:{advice['about']}", encode(advice))


def _spend(player: str, address: str) -> None:
    limits.SEARCHES_PER_PLAYER.spend(player, TOO_MANY)
    limits.SEARCHES_PER_ADDRESS.spend(address, TOO_MANY)

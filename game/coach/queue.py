"""Takes on searches within the limits, tells how far each is, and sends its result as an `advice` message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, NamedTuple, TypeAlias

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from game.coach import limits
from game.coach.waiting_line import PlaceInLine, Priority, WaitingLine
from game.realtime.socket import Socket, encode
from game.refusals import RateLimited, Refusal
from game.solver.pool import Busy, WorkerDied

logger = logging.getLogger(__name__)

Fields: TypeAlias = dict[str, Any]

BUSY = _("The coach is busy. Try again in a moment.")
STILL_THINKING = _("The coach is still working on your last questions.")
TOO_MANY = _("You have asked the coach a great deal. Try again in an hour.")

# Any other question waits among the reviews.
PRIORITIES = {"hint": Priority.HINT, "advise": Priority.HINT, "weigh": Priority.HINT, "winnable_deal": Priority.DEAL}


class Asked(NamedTuple):
    place: PlaceInLine
    sockets: set[Socket]


class SearchQueue:
    def __init__(self, line: WaitingLine) -> None:
        self._line = line
        self._under_way: dict[Hashable, Asked] = {}

    async def submit(
        self, socket: Socket, player_id: int | None, about: Fields, search: Callable[[], Awaitable[Fields]]
    ) -> Fields:
        """Starts `search`, and gives the reply's fields. `about` is repeated in the advice. Raises RateLimited.

        A review that is asked for again, as after a reload, keeps its place and its ticket.
        """
        player, address = f"player:{player_id or socket.handshake.browser}", f"address:{socket.handshake.address}"
        await socket.read(_spend, player, address)
        kind = about["about"]
        question = (player, kind, about["run"], about["seq"]) if kind in ("analyse", "review") else object()
        if question not in self._under_way:
            priority = PRIORITIES.get(kind, Priority.REVIEW)
            _check_room(self._line.places(priority), player, address)
            self._under_way[question] = Asked(self._line.join(priority, player, address), set())
            socket.services.scheduler.spawn(self._advise(question, about, search))
        place, sockets = self._under_way[question]
        sockets.add(socket)
        return {"searching": True} | self._progress(place)

    async def _advise(self, question: Hashable, about: Fields, search: Callable[[], Awaitable[Fields]]) -> None:
        place, sockets = asked = self._under_way[question]
        telling = asyncio.create_task(self._keep_telling(asked))
        found, failure = Fields(), None
        try:
            with self._line.standing_in(place):
                found = await search()
        except (Busy, WorkerDied, Refusal) as error:
            if isinstance(error, WorkerDied):
                logger.error("A worker of the coach died; the next search starts another")
            failure = error if isinstance(error, Refusal) else BUSY
        finally:
            telling.cancel()
            del self._under_way[question]
        for socket in sockets:
            if failure:
                with translation.override(socket.handshake.language):
                    found = {"verdict": "unknown", "busy": True, "message": str(failure)}
            socket.push(f"advice:{about['about']}", encode({"type": "advice", "ticket": place.number} | about | found))

    async def _keep_telling(self, asked: Asked) -> None:
        """Also while nothing changes, so that silence means a lost connection."""
        while True:
            await asyncio.sleep(limits.SECONDS_BETWEEN_PROGRESS)
            text = encode({"type": "progress"} | self._progress(asked.place))
            for socket in asked.sockets:
                socket.push(f"progress:{asked.place.priority}", text)

    def _progress(self, place: PlaceInLine) -> Fields:
        return {"ticket": place.number, "ahead": self._line.ahead_of(place), "done": round(place.done, 2)}


def _check_room(peers: list[PlaceInLine], player: str, address: str) -> None:
    """Each priority has room of its own, so that waiting reviews never cost anybody a hint."""
    if settings.CANFIELD_LIMITS:
        if sum(place.player == player for place in peers) >= limits.SEARCHES_AT_ONCE_PER_PLAYER:
            raise RateLimited(STILL_THINKING)
        if sum(place.address == address for place in peers) >= limits.SEARCHES_AT_ONCE_PER_ADDRESS:
            raise RateLimited(BUSY)
    if len(peers) >= limits.QUEUED_SEARCHES:
        raise RateLimited(BUSY)


def _spend(player: str, address: str) -> None:
    limits.SEARCHES_PER_PLAYER.spend(player, TOO_MANY)
    limits.SEARCHES_PER_ADDRESS.spend(address, TOO_MANY)

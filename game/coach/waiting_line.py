"""The order in which the coach's workers serve searches.

A search keeps its place from its first job to its last, and starts a job only while it is at the front. So the oldest
review is finished before the next begins, and a hint waits for no more of a review than the job under way.
"""

import asyncio
import bisect
import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import IntEnum

from game.solver.pool import Arguments, Busy, Pool, Result


class Priority(IntEnum):
    HINT = 0
    DEAL = 1
    REVIEW = 2
    AHEAD = 3


@dataclass(order=True)
class PlaceInLine:
    priority: Priority
    # An address has one search in each round, so a player elsewhere does not wait for a whole class.
    round: int
    number: int
    player: str = field(compare=False)
    address: str = field(compare=False)
    done: float = field(default=0, compare=False)


_own_place: ContextVar[PlaceInLine] = ContextVar("place")


class WaitingLine:
    def __init__(self, pool: Pool, workers: int) -> None:
        self._pool, self._workers = pool, workers
        self._places: list[PlaceInLine] = []
        self._numbers = itertools.count(1)
        self._running = 0
        self._moved = asyncio.Event()

    def places(self, priority: Priority) -> list[PlaceInLine]:
        return [place for place in self._places if place.priority == priority]

    def ahead_of(self, place: PlaceInLine) -> int:
        """How many searches must end before this one is served."""
        return max(bisect.bisect_left(self._places, place) + 1 - self._workers, 0)

    def join(self, priority: Priority, player: str = "", address: str = "") -> PlaceInLine:
        peers = self.places(priority)
        own_rounds = (place.round for place in peers if place.address == address)
        last_round = max(own_rounds, default=peers[0].round if peers else 0)
        place = PlaceInLine(priority, last_round + 1, next(self._numbers), player, address)
        bisect.insort(self._places, place)
        return place

    @contextmanager
    def standing_in(self, place: PlaceInLine) -> Iterator[None]:
        """What this task runs inside is run from that place, which it leaves afterwards."""
        token = _own_place.set(place)
        try:
            yield
        finally:
            _own_place.reset(token)
            self._places.remove(place)
            self._wake_all()

    async def run(self, patience: float, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Calls `job` in a worker when its turn has come. Raises Busy after `patience` seconds."""
        try:
            async with asyncio.timeout(patience):
                while self._running == self._workers or self.own_wait():
                    await self._moved.wait()
                self._running += 1
                try:
                    return await self._pool.run(patience, job, *arguments)
                finally:
                    self._running -= 1
                    self._wake_all()
        except TimeoutError:
            raise Busy from None

    def own_wait(self) -> int:
        """How many searches are ahead of this task's."""
        return self.ahead_of(_own_place.get())

    def note_done(self, share: float) -> None:
        _own_place.get().done = share

    def _wake_all(self) -> None:
        self._moved.set()
        self._moved.clear()

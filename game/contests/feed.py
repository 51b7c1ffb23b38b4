"""What the feeds of all contests share: following the entrants' progress, noting who left, and moving a contest on."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Collection, Coroutine, Hashable
from contextlib import suppress
from typing import Any, TypeVar

from game.realtime.bus import Notice
from game.realtime.database import FewAtATime
from game.realtime.feed import Feed, S, Viewer
from game.realtime.repeater import Repeater
from game.realtime.services import Services
from game.refusals import Refusal

# {"deals": [keys]}: cards have gone home, or left the reserve.
PROGRESS_TOPIC = "contest-progress"
# A crowd's moves share a notice, and its departures a write.
GATHER_SECONDS = 0.2


class ContestViewer(Viewer):
    # The id of what it follows, such as a room.
    key = 0


V = TypeVar("V", bound=ContestViewer)


class ContestFeed(Feed[int, S, V]):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.arrivals = FewAtATime()
        self._moved: set[str] = set()
        self._departed: set[tuple[int, int]] = set()
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        # Both run without followers too: the cards may go over another process than the contest's socket.
        scheduler = services.scheduler
        self._announcer = Repeater(scheduler, self._announce, gap=GATHER_SECONDS, as_long_as=lambda: self._moved)
        self._departures = Repeater(scheduler, self._store_departures, as_long_as=lambda: self._departed)
        services.bus.listen(PROGRESS_TOPIC, self._hear_of_progress)

    @abstractmethod
    def deal_in_play(self, state: S) -> str | None:
        """The deal whose progress changes this state."""

    def progress_delay_seconds(self, state: S) -> float:
        return 0

    def store_departures(self, departed: Collection[tuple[int, int]]) -> None:
        """In a write. Each is a key, and a player whose last socket for it in this process has closed."""

    def add(self, viewer: V) -> None:
        self.follow(viewer, viewer.key)
        self._departed.discard((viewer.key, viewer.player_id))

    def remove(self, viewer: V) -> None:
        if viewer in self.followers.get(viewer.key, ()):
            self.unfollow(viewer)
            if all(other.player_id != viewer.player_id for other in self.followers.get(viewer.key, ())):
                self._departed.add((viewer.key, viewer.player_id))
                self._departures.start()

    def note_progress(self, deal: str) -> None:
        self._moved.add(deal)
        self._announcer.start()

    def in_background(self, work: Callable[..., Coroutine[Any, Any, None]], *args: Hashable) -> None:
        """Starts `work(*args)`, unless that is still going on."""
        if (work, args) not in self._tasks:
            task = self._tasks[work, args] = self.services.scheduler.spawn(work(*args))
            task.add_done_callback(lambda _task: self._tasks.pop((work, args)))

    def write_in_background(self, advance: Callable[[int], object], key: int) -> None:
        """If that is refused, the next reading finds it due again."""
        self.in_background(self._try_to_write, advance, key)

    async def _try_to_write(self, advance: Callable[[int], object], key: int) -> None:
        with suppress(Refusal):
            await self.services.write(advance, key)

    async def _announce(self) -> None:
        moved, self._moved = self._moved, set()
        self.services.bus.publish(PROGRESS_TOPIC, {"deals": list(moved)})

    def _hear_of_progress(self, notice: Notice) -> None:
        moved = set(notice["deals"])
        for key, state in self.states.items():
            if self.deal_in_play(state) in moved:
                self.read_within(self.progress_delay_seconds(state), key)

    async def _store_departures(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        departed, self._departed = self._departed, set()
        if departed:
            await self.services.write(self.store_departures, departed)

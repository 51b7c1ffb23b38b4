"""Sends each room's state to this process's sockets, and moves on the rooms that it finds due."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from game.dailies.making import Dealer
from game.races import attendance, dealing, rooms
from game.races.messages import describe_room
from game.races.models import Room
from game.races.state import RoomState, read_rooms
from game.realtime.bus import Notice
from game.realtime.database import FewAtATime
from game.realtime.feed import Viewer, fan_out
from game.realtime.services import Services
from game.realtime.socket import encode
from game.refusals import Refusal

PROGRESS_TOPIC = "race-progress"
GAP_SECONDS = 0.25
# The message grows with the field, so a large one gets its progress less often.
SECONDS_PER_RACER = 0.015
# Catches what no notice tells of: a rename, a presence that has run out, and whatever happens while Redis is down.
REREAD_SECONDS = 2
EXPIRED = encode({"type": "expired"})


class RoomViewer(Viewer):
    room_id: int = 0
    player_id: int = 0


@dataclass
class _Audience:
    viewers: set[RoomViewer] = field(default_factory=set)
    deal: str | None = None
    sent: dict[str, Any] | None = None
    # By time.monotonic(): when to read the room again, and how soon progress alone may bring that forward.
    due_at: float = 0
    progress_due_at: float = 0


class RoomFeed:
    def __init__(self, services: Services, dealer: Dealer) -> None:
        self._services, self._dealer = services, dealer
        self.arrivals = FewAtATime()
        self._audiences: dict[int, _Audience] = {}
        self._deals_moved: set[str] = set()
        self._departed: set[tuple[int, int]] = set()
        self._being_dealt: set[int] = set()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        services.bus.listen(PROGRESS_TOPIC, self._hear_of_progress)
        services.bus.listen(rooms.TOPIC, self._hear_of_change)
        services.scheduler.every(GAP_SECONDS, self._refresh)

    def add(self, viewer: RoomViewer) -> None:
        audience = self._audiences.setdefault(viewer.room_id, _Audience())
        audience.viewers.add(viewer)
        audience.sent, audience.due_at = None, 0
        self._departed.discard((viewer.room_id, viewer.player_id))

    def remove(self, viewer: RoomViewer) -> None:
        audience = self._audiences.get(viewer.room_id)
        if not audience or viewer not in audience.viewers:
            return
        audience.viewers.remove(viewer)
        if all(other.player_id != viewer.player_id for other in audience.viewers):
            self._departed.add((viewer.room_id, viewer.player_id))
        if not audience.viewers:
            del self._audiences[viewer.room_id]

    def turn_in(self, room_id: int) -> asyncio.Lock:
        """Held while changing a room. Its people then wait for each other, and take one place in the writer's queue."""
        return self._turns.setdefault(room_id, asyncio.Lock())

    def note_progress(self, deal: str) -> None:
        self._deals_moved.add(deal)

    def _hear_of_progress(self, notice: Notice) -> None:
        moved = set(notice["deals"])
        for audience in self._audiences.values():
            if audience.deal in moved:
                audience.due_at = min(audience.due_at, audience.progress_due_at)

    def _hear_of_change(self, notice: Notice) -> None:
        for room_id in self._audiences.keys() & notice["rooms"]:
            self._audiences[room_id].due_at = 0

    async def _refresh(self) -> None:
        if self._deals_moved:
            self._services.bus.publish(PROGRESS_TOPIC, {"deals": list(self._deals_moved)})
            self._deals_moved.clear()
            await asyncio.sleep(0)  # Lets this process hear its own notice.
        now = time.monotonic()
        stale = {room_id: audience for room_id, audience in self._audiences.items() if audience.due_at <= now}
        for audience in stale.values():
            audience.due_at = now + REREAD_SECONDS
        states = await self._services.read(read_rooms, Room.objects.filter(pk__in=stale)) if stale else []
        here = [(state, {viewer.player_id for viewer in stale[state.room.pk].viewers}) for state in states]
        renewed = [seat for state, player_ids in here for seat in attendance.renew(state, player_ids)]
        for state in states:
            await _broadcast(stale.pop(state.room.pk), state)
        for audience in stale.values():
            await fan_out(audience.viewers, "room", EXPIRED)
        departed, self._departed = self._departed, set()
        if renewed or departed:
            await self._services.write(attendance.store, renewed, departed)
        await asyncio.gather(*map(self._move_on, states))

    async def _move_on(self, state: RoomState) -> None:
        room_id = state.room.pk
        if state.needs_deck and room_id not in self._being_dealt:
            self._being_dealt.add(room_id)
            task = self._services.scheduler.spawn(dealing.deal(self._services, self._dealer, room_id))
            task.add_done_callback(lambda _task: self._being_dealt.remove(room_id))
        if state.is_due:
            with suppress(Refusal):
                await self._services.write(rooms.advance, room_id)


async def _broadcast(audience: _Audience, state: RoomState) -> None:
    message, clock_ms = describe_room(state), None
    if state.running:
        race = state.running.race
        audience.deal, clock_ms = race.deal, race.clock_ms
        audience.progress_due_at = time.monotonic() + len(state.running.racers) * SECONDS_PER_RACER
        ms_to_next_phase = (0 if clock_ms < 0 else race.time_limit_ms) - clock_ms
        audience.due_at = min(audience.due_at, time.monotonic() + ms_to_next_phase / 1000)
    if message != audience.sent:
        audience.sent = message
        await fan_out(audience.viewers, "room", encode(message | {"clock_ms": clock_ms}))

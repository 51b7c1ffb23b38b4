"""Sends each room's state to this process's sockets, and moves on the rooms that it finds due."""

import asyncio
import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from weakref import WeakValueDictionary

from game.contests.decks import make_decks
from game.contests.feed import ContestFeed, ContestViewer
from game.dailies.making import Dealer
from game.races import attendance, rooms
from game.races.messages import describe_room
from game.races.models import Room, Seat
from game.races.state import RoomState, read_rooms
from game.realtime.feed import Message
from game.realtime.services import Services
from game.refusals import Refusal

# The message grows with the field, so a large one gets its progress less often.
SECONDS_PER_RACER = 0.015
DECK_RETRY_SECONDS = 1


class RoomFeed(ContestFeed[RoomState | None, ContestViewer]):
    """A key is a room's id. A room that has expired has None for its state."""

    def __init__(self, services: Services, dealer: Dealer) -> None:
        super().__init__(services)
        self._dealer = dealer
        self._renewed: list[Seat] = []
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        services.bus.listen(rooms.TOPIC, lambda notice: self.changed(notice["rooms"]))

    def turn_in(self, room_id: int) -> asyncio.Lock:
        """Held while changing a room. Its people then wait for each other, and take one place in the writer's queue."""
        return self._turns.setdefault(room_id, asyncio.Lock())

    async def read(self, due: Mapping[int, list[ContestViewer]]) -> dict[int, RoomState | None]:
        states = await self.services.read(read_rooms, Room.objects.filter(pk__in=due))
        for state in states:
            here = {viewer.player_id for viewer in self.followers.get(state.room.pk, ())}
            self._renewed += attendance.renew(state, here)
        return dict.fromkeys(due) | {state.room.pk: state for state in states}

    def describe(self, state: RoomState | None, viewer: ContestViewer) -> dict[str, Message]:
        if state is None:
            return {"room": {"type": "expired"}}
        return {"room": describe_room(state) | {"clock_ms": state.running.race.clock_ms if state.running else None}}

    def seconds_until_due(self, state: RoomState | None) -> float:
        if not (state and state.running):
            return math.inf
        race = state.running.race
        return ((0 if race.clock_ms < 0 else race.time_limit_ms) - race.clock_ms) / 1000

    def deal_in_play(self, state: RoomState | None) -> str | None:
        return state.running.race.deal if state and state.running else None

    def progress_delay_seconds(self, state: RoomState | None) -> float:
        return len(state.running.racers) * SECONDS_PER_RACER if state and state.running else 0

    def store_departures(self, departed: Collection[tuple[int, int]]) -> None:
        attendance.note_departures(departed)

    async def follow_up(self, states: Mapping[int, RoomState | None]) -> None:
        if renewed := self._renewed:
            self._renewed = []
            await self.services.write(attendance.store, renewed)
        for room_id, state in states.items():
            if state and state.needs_deck:
                self.in_background(self._deal, room_id)
            if state and state.is_due:
                self.write_in_background(rooms.advance, room_id)

    async def _deal(self, room_id: int) -> None:
        """After a failure the lease runs out, and the room asks again."""
        wanting = Room.objects.filter(pk=room_id, next_deck="")
        with suppress(Refusal):
            if await make_decks(self.services, self._dealer, f"deck-for-room-{room_id}", wanting, rooms.store_deck):
                return
        await asyncio.sleep(DECK_RETRY_SECONDS)

"""Sends each room's state to this process's sockets, and moves on the rooms that it finds due."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from game import deals
from game.play import activity
from game.races import dealing, presence, rooms
from game.races.messages import describe_room
from game.races.models import Room
from game.races.state import RoomState, read_rooms
from game.realtime import background, bus
from game.realtime.commits import write
from game.realtime.database import read
from game.realtime.feed import Viewer, fan_out
from game.realtime.socket import Socket, encode
from game.refusals import Refusal
from game.runs.live import LiveRun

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


_audiences: dict[int, _Audience] = {}
_last_progress: dict[Socket, tuple[int, int, int]] = {}
_deals_moved: set[str] = set()


def add(viewer: RoomViewer) -> None:
    audience = _audiences.setdefault(viewer.room_id, _Audience())
    audience.viewers.add(viewer)
    audience.sent, audience.due_at = None, 0


def remove(viewer: RoomViewer) -> None:
    audience = _audiences.get(viewer.room_id)
    if not audience or viewer not in audience.viewers:
        return
    audience.viewers.remove(viewer)
    if all(other.player_id != viewer.player_id for other in audience.viewers):
        presence.note_departure(viewer.room_id, viewer.player_id)
    if not audience.viewers:
        del _audiences[viewer.room_id]


@activity.watch
def _note_progress(socket: Socket, run: LiveRun | None) -> None:
    if run is None:
        _last_progress.pop(socket, None)
    elif deals.is_race(run.deal):
        progress = (run.id, run.game.position.cards_home, len(run.game.position.reserve))
        if _last_progress.get(socket) != progress:
            _last_progress[socket] = progress
            _deals_moved.add(run.deal)


@bus.listen(PROGRESS_TOPIC)
def _hear_of_progress(notice: bus.Notice) -> None:
    moved = set(notice["deals"])
    for audience in _audiences.values():
        if audience.deal in moved:
            audience.due_at = min(audience.due_at, audience.progress_due_at)


@bus.listen(rooms.TOPIC)
def _hear_of_change(notice: bus.Notice) -> None:
    for room_id in _audiences.keys() & notice["rooms"]:
        _audiences[room_id].due_at = 0


@background.every(GAP_SECONDS)
async def _refresh() -> None:
    if _deals_moved:
        bus.publish(PROGRESS_TOPIC, {"deals": list(_deals_moved)})
        _deals_moved.clear()
        await asyncio.sleep(0)  # Lets this process hear its own notice.
    now = time.monotonic()
    stale = {room_id: audience for room_id, audience in _audiences.items() if audience.due_at <= now}
    for audience in stale.values():
        audience.due_at = now + REREAD_SECONDS
    states = await read(read_rooms, Room.objects.filter(pk__in=stale)) if stale else []
    here = [(state, {viewer.player_id for viewer in stale[state.room.pk].viewers}) for state in states]
    renewals = [seat for state, player_ids in here for seat in presence.renew(state, player_ids)]
    for state in states:
        await _broadcast(stale.pop(state.room.pk), state)
    for audience in stale.values():
        await fan_out(audience.viewers, "room", EXPIRED)
    await presence.store(renewals)
    await asyncio.gather(*map(_move_on, states))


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


async def _move_on(state: RoomState) -> None:
    if state.needs_deck:
        dealing.ask_for_deck(state)
    if state.is_due:
        with suppress(Refusal):
            await write(rooms.advance, state.room.pk)

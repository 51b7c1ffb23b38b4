"""Sends each player their duel on this process's sockets, and moves on what it finds due."""

import asyncio
import time
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.utils import translation

from game.contests.outages import OutageWatch
from game.contests.progress import EntrantProgress, read_progress
from game.duels import activity, asking, deciding, matchmaker, notices
from game.duels.messages import IDLE, Message, describe_duel, describe_search
from game.duels.models import Opponent
from game.duels.state import DuelState, read_duels
from game.duels.stock import Stock
from game.duels.strong_bot import StrongBot
from game.realtime.bus import Notice
from game.realtime.database import FewAtATime
from game.realtime.feed import SOCKETS_PER_TURN, Throttle, Viewer
from game.realtime.services import Services
from game.realtime.socket import encode

GAP_SECONDS, IDLE_SECONDS = 0.05, 0.25
MATCHING_SECONDS = 0.2
# With a crowd a turn takes long, and the next waits this many times as long, so that moves keep most of the process.
REST_PER_WORK = 4
# Catches what no notice tells of, which is whatever happens on other workers while Redis is down.
REREAD_SECONDS = 2
DECIDED_AT_ONCE = 20


class DuelViewer(Viewer):
    player_id: int = 0
    # The duel that this socket shows while its player has nothing else going on.
    duel_id: int | None = None
    # The socket asked for that duel, and so also hears what becomes of its recording.
    is_looking_back = False
    # Without the clock, which differs every time.
    sent: Message | None = IDLE
    # Each reading of a duel makes this anew.
    told_of: dict[int, EntrantProgress] | None = None

    @property
    def is_busy(self) -> bool:
        return self.sent is not None and self.sent.get("phase") in ("searching", "countdown", "playing")

    def tell(self, message: Message) -> None:
        self.told_of = None
        steady = message | {"clock_ms": None} if "clock_ms" in message else message
        if steady != self.sent:
            self.sent = steady
            self.push("duel", encode(message))


class _News(NamedTuple):
    activities: dict[int, activity.Activity]
    states: dict[int, DuelState]
    progress: dict[str, dict[int, EntrantProgress]]


class DuelFeed:
    def __init__(self, services: Services, outages: OutageWatch) -> None:
        self._services, self._outages, self._stock = services, outages, Stock(services)
        self.arrivals = FewAtATime()
        self._decisions = FewAtATime()
        self._strong_bot = StrongBot()
        self._viewers: dict[int, set[DuelViewer]] = {}
        self._activities: dict[int, activity.Activity] = {}
        self._states: dict[int, DuelState] = {}
        self._changed: set[int] = set()
        self._departed: set[int] = set()
        self._moved_here: set[str] = set()
        self._moved: set[str] = set()
        self._deciding: set[int] = set()
        self._awaited: dict[int, datetime] = {}
        self._reread_at = 0.0
        self._turns = Throttle(GAP_SECONDS, IDLE_SECONDS)
        self._turn_done = asyncio.Event()
        services.bus.listen(notices.CHANGED, lambda notice: self.note_change(notice["players"]))
        services.bus.listen(notices.PROGRESS, self._hear_of_progress)
        services.scheduler.every(0, self._take_turn)
        services.scheduler.every(MATCHING_SECONDS, self._match)

    def add(self, viewer: DuelViewer) -> None:
        self._viewers.setdefault(viewer.player_id, set()).add(viewer)
        self._departed.discard(viewer.player_id)
        self.note_change([viewer.player_id])

    def remove(self, viewer: DuelViewer) -> None:
        others = self._viewers.get(viewer.player_id)
        if others and viewer in others:
            others.remove(viewer)
            if not others:
                del self._viewers[viewer.player_id]
                self._activities.pop(viewer.player_id, None)
                self._departed.add(viewer.player_id)

    def note_change(self, player_ids: Collection[int]) -> None:
        if here := self._viewers.keys() & player_ids:
            self._changed |= here
            self._turns.wake()

    def note_progress(self, deal: str) -> None:
        self._moved_here.add(deal)

    async def catch_up(self, viewer: DuelViewer) -> None:
        """Returns once a turn that began after this call has ended, so that the next request cannot hide a result."""
        self.note_change([viewer.player_id])
        await self._turn_done.wait()

    async def give_up(self, player_id: int) -> None:
        # A crowd waits here, since the writer refuses work that has waited long.
        async with self._decisions:
            if duel_id := await self._services.write(asking.give_up, player_id):
                await deciding.decide(self._services, self._outages, duel_id)

    def _hear_of_progress(self, notice: Notice) -> None:
        self._moved.update(notice["deals"])

    async def _match(self) -> None:
        awaited, self._awaited = self._awaited, {}
        if searching := {player_id for player_id, doing in self._activities.items() if doing.is_challenge is not None}:
            self._awaited = await matchmaker.match(self._services, self._stock, self._strong_bot, searching, awaited)

    async def _take_turn(self) -> None:
        await self._turns.wait()
        done, self._turn_done = self._turn_done, asyncio.Event()
        try:
            if self._moved_here:
                self._services.bus.publish(notices.PROGRESS, {"deals": list(self._moved_here)})
                self._moved |= self._moved_here
                self._moved_here.clear()
            await self._read_news()
            began_at = time.thread_time()
            await self._tell_everybody()
        finally:
            done.set()
        self._turns.rest(min(REST_PER_WORK * (time.thread_time() - began_at), IDLE_SECONDS))
        self._decide_what_is_due()
        if self._departed:
            departed, self._departed = self._departed, set()
            await self._services.write(activity.note_departures, departed)

    async def _read_news(self) -> None:
        changed, moved, self._changed, self._moved = self._changed, self._moved, set(), set()
        running = {state.duel.deal for state in self._states.values() if state.playing}
        asked = changed & self._viewers.keys()
        if time.monotonic() >= self._reread_at:
            asked, moved, self._reread_at = set(self._viewers), running, time.monotonic() + REREAD_SECONDS
        if not (asked or moved & running):
            return
        shown = {pk: {viewer.duel_id for viewer in self._viewers[pk]} for pk in asked}
        known = {pk: doing for pk, doing in self._activities.items() if pk not in changed}
        try:
            news = await self._services.read(_read, shown, known, moved & running)
        except BaseException:
            self._changed |= changed
            raise
        self._activities |= {pk: doing for pk, doing in news.activities.items() if pk in self._viewers}
        for state in self._states.values():
            state.progress = news.progress.get(state.duel.deal, state.progress)
        self._states |= news.states

    async def _tell_everybody(self) -> None:
        ends: set[tuple[int, int]] = set()
        for count, (player_id, doing) in enumerate(list(self._activities.items()), 1):
            # What was read for a player who has asked something since is out of date.
            for viewer in () if player_id in self._changed else self._viewers.get(player_id, ()):
                self._tell(viewer, doing)
                if doing.duel_id and doing.duel_id == viewer.duel_id and not doing.is_playing:
                    ends.add((player_id, doing.duel_id))
            if count % SOCKETS_PER_TURN == 0:
                await asyncio.sleep(0)
        wanted = {viewer.duel_id for viewers in self._viewers.values() for viewer in viewers}
        wanted |= {doing.duel_id for doing in self._activities.values()}
        self._states = {duel_id: state for duel_id, state in self._states.items() if duel_id in wanted}
        if ends:
            await self._services.write(activity.note_ends_shown, ends)
            self._activities |= {pk: activity.Activity() for pk, _duel_id in ends if pk in self._activities}

    def _tell(self, viewer: DuelViewer, doing: activity.Activity) -> None:
        if doing.is_challenge is not None:
            viewer.duel_id, viewer.is_looking_back = None, False
            viewer.tell(describe_search(is_challenge=doing.is_challenge))
            return
        if doing.duel_id and doing.duel_id != viewer.duel_id and (doing.is_playing or not viewer.is_looking_back):
            viewer.duel_id, viewer.is_looking_back = doing.duel_id, False
        state = self._states.get(viewer.duel_id or 0)
        own = state and state.duelist_of(viewer.player_id)
        if not (state and own):
            viewer.tell(IDLE)
            return
        # Against a person, and after the end, only what is read changes the message.
        is_steady = own.has_ended or (own.against == Opponent.LIVE and own.clock_ms >= 0)
        if not (is_steady and viewer.told_of is state.progress):
            with translation.override(viewer.handshake.language):
                viewer.tell(describe_duel(state, own, latest=viewer.is_looking_back))
            viewer.told_of = state.progress if is_steady else None

    def _decide_what_is_due(self) -> None:
        for duel_id, state in self._states.items():
            if duel_id not in self._deciding and len(self._deciding) < DECIDED_AT_ONCE and state.is_due:
                self._deciding.add(duel_id)
                self._services.scheduler.spawn(self._decide_once(duel_id, list(state.ratings)))

    async def _decide_once(self, duel_id: int, player_ids: list[int]) -> None:
        try:
            async with self._decisions:
                await deciding.decide(self._services, self._outages, duel_id)
        finally:
            self._changed |= self._viewers.keys() & player_ids
            self._deciding.remove(duel_id)


def _read(shown: dict[int, set[int | None]], known: dict[int, activity.Activity], moved: Collection[str]) -> _News:
    """Reads a duel whole only for a player whose activity is not the known one."""
    found = activity.read_activities(shown)
    stale = {
        pk for player, doing in found.items() if doing != known.get(player) for pk in (doing.duel_id, *shown[player])
    }
    return _News(found, read_duels([pk for pk in stale if pk]), read_progress(moved))

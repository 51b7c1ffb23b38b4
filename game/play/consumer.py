"""The socket /ws/play/."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias, TypeVar

import msgspec
from django.utils.translation import gettext as _

from game import deals, engine, limits, metrics, modes
from game.coach import retrying
from game.coach.coach import Coach, marks_run
from game.coach.messages import DealQuestion, Question, Retry
from game.models import Run
from game.play.messages import Act, OfflineRun, Open, Pause, Restart, Resume, RunFacts, full_state, state
from game.play.tabs import Tabs
from game.players.sockets import IDENTITY_CHANGED
from game.players.visitor import Visitor
from game.realtime.open_sockets import LIMIT_PASSED
from game.realtime.requests import Ping, Request, RunRequest, parse_frame
from game.realtime.services import Services
from game.realtime.socket import Socket
from game.refusals import BadRequest, IdentityChanged, Illegal, NotFound, OutOfOrder, RateLimited, Refusal, Unavailable
from game.runs import pausing, starting, steps
from game.runs.finding import check_player, own_run
from game.runs.live import LiveRun, Step

T = TypeVar("T")
Reply: TypeAlias = dict[str, Any]

REQUESTS: msgspec.json.Decoder[Request] = msgspec.json.Decoder(
    Open | OfflineRun | Act | Restart | Pause | Resume | Ping | Question
)

# From memory, from a fresh copy, after ending a pause, and once more in case another tab changed the row in between.
TRIES_PER_ACTION = 4
MOST_BARRED_RUNS = 100


class PlayConsumer(Socket):
    kind = "play"

    run: LiveRun | None = None
    facts: RunFacts

    def __init__(
        self, services: Services, coach: Coach, tabs: Tabs, watcher: Callable[[Socket, LiveRun | None], None]
    ) -> None:
        """`watcher` hears of the socket's run after each open, restart and action, and of None at its end."""
        super().__init__(services)
        self._coach, self._tabs, self._watcher = coach, tabs, watcher
        # For each run with a refused action, the highest `seq` that may follow: what was sent ahead of the refusal was
        # meant for another position. After `out_of_order` that is 0, until the run is opened again.
        self._highest_seq: dict[str, int] = {}

    async def answer(self, text: str) -> Reply:
        request = parse_frame(REQUESTS, text)
        if isinstance(request, DealQuestion):
            return await self._coach.answer_about_deal(self, request)
        if isinstance(request, Open | OfflineRun | Pause) and request.player:
            await self._check_player(request.player)
        if isinstance(request, Open | OfflineRun):
            run = await (self._open(request) if isinstance(request, Open) else self._take_in(request))
            self._tabs.add(self, run.player_id)
            return self._opened(run)
        if not isinstance(request, RunRequest):
            return {"type": "pong"}
        try:
            if isinstance(request, Act):
                return state(await self._act(request))
            if isinstance(request, Restart):
                return self._opened(await self._restart(request))
            if isinstance(request, Pause | Resume):
                return await self._pause_or_resume(request)
            if isinstance(request, Retry):
                await self._as_owner(starting.count_new_run, writes=False)
                return self._opened(await self._change(partial(retrying.retry, moves=request.moves), request.run))
            run = await self._load(own_run, request.run)
            if await marks_run(self, request, run, self.facts.secret):
                run = await self._load(starting.mark_hinted, request.run)
            return await self._coach.answer(self, request, run, self.facts.secret)
        except Refusal as refusal:
            return await self._refuse(request, refusal)

    def describe(self, refusal: Refusal) -> Reply:
        if isinstance(refusal, RateLimited) and self.run:
            # The frame was not even read, and may have been an action.
            self._highest_seq.setdefault(self.run.key, self.run.seq + 1)
        return super().describe(refusal)

    def closed(self) -> None:
        self._watcher(self, None)
        if self.run:
            self._tabs.remove(self, self.run.player_id)

    async def _check_player(self, player_id: int) -> None:
        if self.run is None or self.run.player_id != player_id:
            await self._as_owner(partial(check_player, player_id=player_id), writes=False)

    async def _open(self, request: Open) -> LiveRun:
        if request.run is not None:
            return await self._load(own_run if request.away else starting.open_run, request.run)
        if request.deal is None:
            raise BadRequest(_("Say which deal or which run to open."))
        mode, key = modes.find(request.deal)
        rules = mode.rules_named(deals.linked_rules(request.deal) if request.rules is None else request.rules).name
        await self._as_owner(partial(starting.count_opening, key=key, rules=rules), writes=False)
        opening = partial(self._load, partial(starting.open_deal, mode, rules=rules), key)
        return await mode.once_ready(key, self.handshake.address, opening)

    async def _take_in(self, request: OfflineRun) -> LiveRun:
        mode, key = modes.find(request.deal)
        # A deal that no page may start is refused for that, whatever the rules.
        rules = mode.rules_named(request.rules if mode.page_may_time(key) else None).name
        await self._as_owner(partial(starting.count_taking_in, run_key=request.run), writes=False)
        take_in = partial(starting.take_in, mode, key, request.age_ms, request.elapsed_ms, rules=rules)
        return await mode.once_ready(key, self.handshake.address, partial(self._change, take_in, request.run))

    async def _restart(self, request: Restart) -> LiveRun:
        count = partial(starting.count_restart, run_key=request.run, new_key=request.new_run)
        await self._as_owner(count, writes=False)
        return await self._change(partial(starting.restart, new_key=request.new_run), request.run)

    async def _pause_or_resume(self, request: Pause | Resume) -> Reply:
        if isinstance(request, Pause):
            change = partial(pausing.pause, seq=request.seq)
        else:
            change = partial(pausing.resume, take_up=request.take_up, at_ms=request.at_ms)
        change = partial(change, away_ms=request.away_ms, tab=request.tab, goes_on=request.goes_on)
        run = await self._change(change, request.run)
        self._watcher(self, run)
        return full_state(run, self.facts)

    async def _change(self, change: Callable[[Visitor, str], Run], run_key: str) -> LiveRun:
        run = await self._load(change, run_key)
        self._tabs.announce(self, run)
        return run

    def _opened(self, run: LiveRun) -> Reply:
        self._highest_seq.pop(run.key, None)
        run.mode.progressed(run.deal)
        self._watcher(self, run)
        return full_state(run, self.facts)

    async def _act(self, request: Act) -> LiveRun:
        try:
            action = engine.parse_action(request.action)
        except engine.MalformedAction:
            raise BadRequest(_("That is not an action. Examples are D, WF, 31*, undo and finish.")) from None
        if request.seq > self._highest_seq.get(request.run, request.seq):
            raise OutOfOrder
        run = await self._apply(request, action)
        if self._highest_seq.get(request.run) == request.seq:
            del self._highest_seq[request.run]
        return run

    async def _apply(self, request: Act, action: engine.Action) -> LiveRun:
        """The copy in memory is enough to accept an action. Only the stored run can refuse one."""
        run = self.run if self.run and self.run.key == request.run else None
        for _try in range(TRIES_PER_ACTION):
            is_fresh = run is None
            run = run or await self._load(own_run, request.run)
            try:
                if is_fresh and run.holds(request.seq, action):
                    return run
                if reason := self.facts.why_no_moves:
                    raise Illegal(reason)
                step = _validate(run, request, action)
            except Refusal:
                if is_fresh:
                    raise
            else:
                if run.paused or run.set_aside:
                    run = await self._change(pausing.play_on, request.run) if is_fresh else None
                    continue
                if await steps.store(self.services.writer, step):
                    before = run.progress
                    run.advance(step)
                    if run.progress != before:
                        run.mode.progressed(run.deal)
                    metrics.ACTIONS.inc()
                    self._watcher(self, run)
                    return run
            run = None
        raise Unavailable

    async def _refuse(self, request: RunRequest, refusal: Refusal) -> Reply:
        reply = super().describe(refusal)
        if isinstance(refusal, NotFound):
            return reply
        if not isinstance(refusal, Unavailable):
            with suppress(Refusal):
                await self._load(own_run, request.run)
        if self.run and self.run.key == request.run:
            reply["state"] = full_state(self.run, self.facts)
            if isinstance(request, Act):
                highest = 0 if isinstance(refusal, OutOfOrder) else request.seq
                self._highest_seq[request.run] = min(highest, self._highest_seq.get(request.run, highest))
                if len(self._highest_seq) > MOST_BARRED_RUNS:
                    await self.close(LIMIT_PASSED)
        return reply

    async def _as_owner(self, work: Callable[[Visitor], T], *, writes: bool) -> T:
        """Does `work` on the database's threads, unless the browser has become another player than the run's."""
        known = self.run

        def checked() -> T:
            visitor = self.visitor()
            if known and (visitor.player is None or visitor.player.pk != known.player_id):
                raise IdentityChanged
            return work(visitor)

        try:
            return await (self.write(checked) if writes else self.services.read_quickly(checked))
        except IdentityChanged:
            await self.close(IDENTITY_CHANGED)
            raise

    async def _load(self, find: Callable[[Visitor, str], Run], key: str) -> LiveRun:
        """Makes the run that `find` gives this socket's run, as it is stored."""
        known = self.run
        row, facts = await self._as_owner(
            lambda visitor: (found := find(visitor, key), RunFacts.of(found)), writes=find is not own_run
        )
        self.belongs_to(row.player_id)
        to_replay = row.seq - (known.seq if known and known.id == row.pk else 0)
        self.bucket.charge(to_replay / limits.REPLAYED_ACTIONS_PER_MESSAGE)
        self.run = await self.read(LiveRun, row, known) if to_replay else LiveRun(row, known)
        self.facts = facts
        return self.run


def _validate(run: LiveRun, request: Act, action: engine.Action) -> Step:
    if request.seq != run.seq + 1:
        raise OutOfOrder
    if request.seq > limits.ACTIONS_PER_RUN:
        raise Illegal(_("This try has reached the most moves that it can hold. Restart to play on."))
    try:
        step = run.step(action, request.at_ms)
    except engine.IllegalMove:
        raise Illegal from None
    if run.time_limit_ms is not None and step.elapsed_ms > run.time_limit_ms:
        raise Illegal(_("Time is up."))
    return step

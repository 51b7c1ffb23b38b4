"""The socket /ws/play/."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import msgspec
from django.utils.translation import gettext as _

from game import dailies, deals, engine, limits, metrics
from game.coach import requests as coach
from game.models import Run
from game.play import activity
from game.play.messages import Act, Hint, Open, Ping, Request, Restart, RunRequest, Standing, full_state, state
from game.players.visitor import Visitor
from game.realtime.commits import write
from game.realtime.database import read
from game.realtime.parsing import parse_frame
from game.realtime.socket import IDENTITY_CHANGED, LIMIT_PASSED, Socket
from game.refusals import BadRequest, Illegal, NotFound, OutOfOrder, RateLimited, Refusal, Unavailable
from game.runs import starting, steps
from game.runs.live import LiveRun, Step
from game.runs.queries import own_run

Reply: TypeAlias = dict[str, Any]

REQUESTS: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Open | Act | Restart | Hint | Ping | coach.Question)

# Once from memory, once from a fresh copy, and once more in case a hint changed the row in between.
TRIES_PER_ACTION = 3
MOST_BARRED_RUNS = 100


class _IdentityChanged(NotFound):
    pass


class PlayConsumer(Socket):
    kind = "play"

    run: LiveRun | None = None
    standing: Standing

    def __init__(self) -> None:
        super().__init__()
        # For each run with a refused action, the highest `seq` that may follow: what was sent ahead of the refusal was
        # meant for another position. After `out_of_order` that is 0, until the run is opened again.
        self._highest_seq: dict[str, int] = {}

    async def answer(self, text: str) -> Reply:
        request = parse_frame(REQUESTS, text)
        if isinstance(request, coach.DealQuestion):
            return await coach.answer_about_deal(self, request)
        if not isinstance(request, RunRequest):
            return self._opened(await self._open(request)) if isinstance(request, Open) else {"type": "pong"}
        try:
            if isinstance(request, Act):
                return state(await self._act(request))
            if isinstance(request, Restart):
                return self._opened(await self._load(starting.restart, request.run))
            if isinstance(request, Hint):
                return await coach.hint(self, await self._load(starting.mark_hinted, request.run), self.standing)
            return await coach.answer(self, request, await self._load(own_run, request.run), self.standing)
        except Refusal as refusal:
            return await self._refuse(request, refusal)

    def describe(self, refusal: Refusal) -> Reply:
        if isinstance(refusal, RateLimited) and self.run:
            # The frame was not even read, and may have been an action.
            self._highest_seq.setdefault(self.run.key, self.run.seq + 1)
        return super().describe(refusal)

    def closed(self) -> None:
        activity.report(self, None)

    async def _open(self, request: Open) -> LiveRun:
        if request.run is not None:
            return await self._load(starting.open_run, request.run)
        if request.deal is None:
            raise BadRequest(_("Say which deal or which run to open."))
        key = deals.parse_deal(request.deal)
        try:
            return await self._load(starting.open_deal, key)
        except dailies.NotMade as missing:
            await read(limits.NEW_DAILIES_PER_ADDRESS.spend, self.handshake.address)
            await dailies.prepare(missing.day)
            return await self._load(starting.open_deal, key)

    def _opened(self, run: LiveRun) -> Reply:
        self._highest_seq.pop(run.key, None)
        activity.report(self, run)
        return full_state(run, self.standing)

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
                step = _validate(run, request.seq, action)
            except Refusal:
                if is_fresh:
                    raise
            else:
                if await steps.store(step):
                    run.advance(step)
                    metrics.ACTIONS.inc()
                    activity.report(self, run)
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
            reply["state"] = full_state(self.run, self.standing)
            if isinstance(request, Act):
                highest = 0 if isinstance(refusal, OutOfOrder) else request.seq
                self._highest_seq[request.run] = min(highest, self._highest_seq.get(request.run, highest))
                if len(self._highest_seq) > MOST_BARRED_RUNS:
                    await self.close(LIMIT_PASSED)
        return reply

    async def _load(self, find: Callable[[Visitor, str], Run], key: str) -> LiveRun:
        """Makes the run that `find` gives this socket's run, as it is stored."""
        known = self.run

        def find_run() -> tuple[Run, Standing]:
            visitor = self.visitor()
            if known and (visitor.player is None or visitor.player.pk != known.player_id):
                raise _IdentityChanged
            row = find(visitor, key)
            return row, Standing.of(row)

        try:
            row, standing = await (read if find is own_run else write)(find_run)
        except _IdentityChanged:
            await self.close(IDENTITY_CHANGED)
            raise
        self.belongs_to(row.player_id)
        to_replay = row.seq - (known.seq if known and known.id == row.pk else 0)
        self.bucket.charge(to_replay / limits.REPLAYED_ACTIONS_PER_MESSAGE)
        self.run = await read(LiveRun, row, known) if to_replay else LiveRun(row, known)
        self.standing = standing
        return self.run


def _validate(run: LiveRun, seq: int, action: engine.Action) -> Step:
    if seq != run.seq + 1:
        raise OutOfOrder
    if seq > limits.ACTIONS_PER_RUN:
        raise Illegal(_("This try has reached the most moves that it can hold. Restart to play on."))
    try:
        step = run.step(action)
    except engine.IllegalMove:
        raise Illegal from None
    if run.time_limit_ms is not None and step.elapsed_ms > run.time_limit_ms:
        raise Illegal(_("Time is up."))
    return step

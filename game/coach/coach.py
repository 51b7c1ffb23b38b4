"""The coach's part of /ws/play/. The socket has loaded the player's own run, and marked it if `marks_run`.

Every reply comes at once. Where it says `searching`, an `advice` with the same ticket follows.
"""

from collections.abc import Awaitable, Callable
from functools import partial

from game import modes
from game.coach import limits
from game.coach.honest import HonestSearches
from game.coach.messages import Advise, Analyse, DealQuestion, Hint, Review, Solution, WayBack, Weigh, WinnableDeal
from game.coach.queue import Fields, SearchQueue
from game.coach.reviews import Reviews
from game.coach.searches import AllKnowingSearches
from game.coach.waiting_line import WaitingLine
from game.engine import Game, seen_cards
from game.realtime.requests import RunRequest
from game.realtime.socket import Socket
from game.refusals import Illegal, Refusal
from game.replays import covering, solutions
from game.runs.live import LiveRun
from game.solver.hint_steps import step_of
from game.solver.hints import plain_hint
from game.solver.pool import Pool


async def marks_run(socket: Socket, request: RunRequest, run: LiveRun, secret: bool) -> bool:
    """Whether the run must be marked before the answer is given. Raises a Refusal if it may have no hint now.

    A dead game has no hint, and costs nothing. That tells nothing new: it follows from the cards that the run has seen.
    """
    if not isinstance(request, Hint | Advise):
        return False
    if reason := run.mode.why_no_hints:
        raise Illegal(reason)
    if secret:
        await socket.read(covering.check_uncovered, run.player_id, run.deal)
    was_given = isinstance(request, Hint) and request.given
    return not run.hinted and (was_given or plain_hint(run.game) is not None)


class Coach:
    def __init__(self) -> None:
        self.line = WaitingLine(Pool(limits.WORKERS, limits.QUEUED_SEARCHES), limits.WORKERS)
        self.reviews = Reviews(self.line)
        self._all_knowing, self._honest = AllKnowingSearches(self.line), HonestSearches(self.line)
        self._submit = SearchQueue(self.line).submit

    async def answer(self, socket: Socket, request: RunRequest, run: LiveRun, secret: bool) -> Fields:
        kind = str(request.__struct_config__.tag)
        if isinstance(request, Hint | Advise):
            if run.won or secret:
                return {"type": kind, "move": None if run.won else plain_hint(run.game)}
            return {"type": kind} | await (self._hint if isinstance(request, Hint) else self._advise)(socket, run)
        if secret:
            raise Illegal(solutions.STILL_SECRET)
        match request:
            case Weigh():
                search = await self._honest.weighing(socket.services, run.id, run.seq, run.game, request)
            case Analyse():
                search = partial(self.reviews.analyse, socket.services, run.id, run.seq, run.game)
            case WayBack():
                search = partial(self._honest.way_back, socket.services, run.id, run.game)
            case Review():
                search = partial(self._all_knowing.review, run.key, run.game)
            case _:
                search = partial(self._all_knowing.outlook, run.key, run.game)
        return {"type": kind} | await self._submit(socket, run.player_id, _about(kind, run), search)

    async def answer_about_deal(self, socket: Socket, request: DealQuestion) -> Fields:
        if not isinstance(request, Solution):
            about: Fields = {"about": "winnable_deal"}
            level = request.level if isinstance(request, WinnableDeal) else None
            search = partial(self._all_knowing.winnable_deal, level)
            return {"type": "winnable_deal"} | await self._submit(socket, None, about, search)
        mode, key = modes.find(request.deal)
        rules = mode.rules_named(request.rules)
        await socket.read(solutions.check_is_open, mode, key)
        deal = await mode.once_ready(key, socket.handshake.address, lambda: socket.read(mode.deal, key, None))
        reply: Fields = {"type": "solution", "deal": mode.public_name(key)}
        if deal.solution:
            found = {"deck": deal.deck, "solution": deal.solution.split(), "link": solutions.link_to(key, rules)}
            return reply | {"verdict": "winnable"} | found
        about = {"about": "solution", "deal": reply["deal"]}
        search = partial(self._all_knowing.solution, key, deal.deck, rules)
        return reply | await self._submit(socket, None, about, search)

    async def _hint(self, socket: Socket, run: LiveRun) -> Fields:
        key, game = run.key, run.game
        if sure := self._sure_step(key, game):
            return sure

        async def search() -> Fields:
            return await self._all_knowing.hint(key, game.position) | self._sure_step(key, game)

        return await self._search_for_hint(socket, "hint", run, search)

    def _sure_step(self, run_key: str, game: Game) -> Fields:
        """Empty unless the game is on the way of a win that has been found."""
        if not (found := self._all_knowing.plans.rest(run_key, game.position)):
            return {}
        step = step_of(seen_cards(game), game.line, game.position.rules, found[0], peeks=True)
        return {"move": found[0][0], "step": step.as_json(), "verdict": "winnable"}

    async def _advise(self, socket: Socket, run: LiveRun) -> Fields:
        if advice := self._honest.remembered(run.id, run.game):
            return advice
        search = partial(self._honest.advise, socket.services, run.id, run.game)
        return await self._search_for_hint(socket, "advise", run, search)

    async def _search_for_hint(
        self, socket: Socket, kind: str, run: LiveRun, search: Callable[[], Awaitable[Fields]]
    ) -> Fields:
        """The plain hint stands in until the search ends, and for good if there is none."""
        plain = {"move": plain_hint(run.game)}
        try:
            return plain | await self._submit(socket, run.player_id, _about(kind, run) | plain, search)
        except Refusal as refusal:
            return plain | {"verdict": "unknown", "busy": True, "message": str(refusal)}


def _about(kind: str, run: LiveRun) -> Fields:
    return {"about": kind, "run": run.key, "seq": run.seq}

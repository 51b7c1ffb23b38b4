"""The coach's part of /ws/play/. The socket has checked that the run is the player's own, and has marked a hint.

Every reply comes at once. Where it says `searching`, an `advice` with the same ticket follows.
"""

from functools import partial
from typing import TypeAlias

from django.utils.translation import gettext_lazy as _

from game import modes
from game.coach.queue import Fields, SearchQueue
from game.coach.searches import Searches
from game.realtime.requests import Request, RunRequest
from game.realtime.socket import Socket
from game.refusals import Illegal, NotFound, Refusal
from game.runs.live import LiveRun
from game.solver.grading import Level
from game.solver.hints import plain_hint

STILL_SECRET = _("The coach keeps quiet about a deal until its day has closed or its race is over.")


class Hint(RunRequest):
    pass


class Outlook(RunRequest):
    pass


class Review(RunRequest):
    pass


class DealQuestion(Request):
    """A question that needs no run."""


class Solution(DealQuestion):
    deal: int | str


class WinnableDeal(DealQuestion, tag="winnable_deal"):
    level: Level | None = None


Question: TypeAlias = Hint | Outlook | Review | Solution | WinnableDeal


class Coach:
    def __init__(self) -> None:
        self._searches = Searches()
        self._submit = SearchQueue().submit

    async def hint(self, socket: Socket, run: LiveRun, secret: bool) -> Fields:
        if run.won:
            return {"type": "hint", "move": None}
        if not secret and (move := self._searches.plans.next_move(run.key, run.game.position)):
            return {"type": "hint", "move": move, "verdict": "winnable"}
        plain = {"move": plain_hint(run.game)}
        if secret:
            return {"type": "hint"} | plain
        search = partial(self._searches.hint, run.key, run.game.position)
        try:
            searching = await self._submit(socket, run.player_id, _about("hint", run) | plain, search)
        except Refusal as refusal:
            return {"type": "hint", "verdict": "unknown", "busy": True, "message": str(refusal)} | plain
        return {"type": "hint"} | plain | searching

    async def answer(self, socket: Socket, request: RunRequest, run: LiveRun, secret: bool) -> Fields:
        if secret:
            raise Illegal(STILL_SECRET)
        kind = "review" if isinstance(request, Review) else "outlook"
        search = partial(self._searches.review if kind == "review" else self._searches.outlook, run.key, run.game)
        return {"type": kind} | await self._submit(socket, run.player_id, _about(kind, run), search)

    async def answer_about_deal(self, socket: Socket, request: DealQuestion) -> Fields:
        if not isinstance(request, Solution):
            about: Fields = {"about": "winnable_deal"}
            search = partial(self._searches.winnable_deal, request.level if isinstance(request, WinnableDeal) else None)
            return {"type": "winnable_deal"} | await self._submit(socket, None, about, search)
        mode, key = modes.find(request.deal)
        if mode.why_no_hints:
            raise NotFound(_("There are solutions for numbered deals and for days that have closed."))
        if await socket.read(mode.is_secret, key):
            raise Illegal(STILL_SECRET)
        deal = await mode.once_ready(key, socket.handshake.address, lambda: socket.read(mode.deal, key, None))
        reply: Fields = {"type": "solution", "deal": mode.public_name(key)}
        if deal.solution:
            return reply | {"verdict": "winnable", "deck": deal.deck, "solution": deal.solution.split()}
        about = {"about": "solution", "deal": reply["deal"]}
        return reply | await self._submit(socket, None, about, partial(self._searches.solution, deal.deck))


def _about(kind: str, run: LiveRun) -> Fields:
    return {"about": kind, "run": run.key, "seq": run.seq}

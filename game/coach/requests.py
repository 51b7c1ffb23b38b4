"""The coach's part of /ws/play/. The socket has checked that the run is the player's own, and has marked a hint.

Every reply comes at once. Where it says `searching`, an `advice` with the same ticket follows.
"""

from datetime import date
from functools import partial
from typing import TypeAlias

from django.utils.translation import gettext_lazy as _

from game import dailies, days, deals, engine, limits
from game.coach import plans, searches
from game.coach.desk import Fields, commission
from game.models import DailyDeal
from game.play.messages import Hint, Request, RunRequest, Standing
from game.realtime.database import read
from game.realtime.socket import Socket
from game.refusals import Illegal, NotFound, Refusal
from game.runs.live import LiveRun
from game.solver.hints import plain_hint

STILL_SECRET = _("The coach keeps quiet about a deal until its day has closed or its race is over.")


class Outlook(RunRequest):
    pass


class Review(RunRequest):
    pass


class DealQuestion(Request):
    """A question that needs no run."""


class Solution(DealQuestion):
    deal: int | str


class WinnableDeal(DealQuestion, tag="winnable_deal"):
    pass


Question: TypeAlias = Hint | Outlook | Review | Solution | WinnableDeal


async def hint(socket: Socket, run: LiveRun, standing: Standing) -> Fields:
    if run.won:
        return {"type": "hint", "move": None}
    if standing.secret:
        return {"type": "hint", "move": plain_hint(run.game)}
    if move := plans.next_move(run.key, run.game.position):
        return {"type": "hint", "move": move, "verdict": "winnable"}
    plain = {"move": plain_hint(run.game)}
    search = partial(searches.hint, run.key, run.game.position)
    try:
        return {"type": "hint"} | plain | await commission(socket, run.player_id, _about("hint", run) | plain, search)
    except Refusal as refusal:
        return {"type": "hint", "verdict": "unknown", "busy": True, "message": str(refusal)} | plain


async def answer(socket: Socket, request: RunRequest, run: LiveRun, standing: Standing) -> Fields:
    if standing.secret:
        raise Illegal(STILL_SECRET)
    kind, search = ("review", searches.review) if isinstance(request, Review) else ("outlook", searches.outlook)
    return {"type": kind} | await commission(
        socket, run.player_id, _about(kind, run), partial(search, run.key, run.game)
    )


async def answer_about_deal(socket: Socket, request: DealQuestion) -> Fields:
    if not isinstance(request, Solution):
        return {"type": "winnable_deal"} | await commission(
            socket, None, {"about": "winnable_deal"}, searches.winnable_deal
        )
    key = deals.parse_deal(request.deal)
    if deals.is_race(key):
        raise NotFound(_("There are solutions for numbered deals and for days that have closed."))
    reply = {"type": "solution", "deal": deals.public_name(key)}
    if day := deals.day_of_deal(key):
        return reply | await _stored_solution(socket, day)
    about = {"about": "solution", "deal": int(key)}
    return reply | await commission(socket, None, about, partial(searches.solution, engine.numbered_deck(int(key))))


async def _stored_solution(socket: Socket, day: date) -> Fields:
    if not days.is_closed(day):
        raise Illegal(STILL_SECRET)
    if not await read(DailyDeal.objects.filter(day=day).exists):
        await read(limits.NEW_DAILIES_PER_ADDRESS.spend, socket.handshake.address)
        await dailies.prepare(day)
    deal = await read(DailyDeal.objects.get, day=day)
    return {"verdict": "winnable", "deck": deal.deck.split(), "solution": deal.solution.split()}


def _about(kind: str, run: LiveRun) -> Fields:
    return {"about": kind, "run": run.key, "seq": run.seq}

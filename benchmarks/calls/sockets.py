"""Every socket request, in a script for each socket. The solver's own processes are not counted."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.sync import async_to_sync
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator

from benchmarks.calls import states
from benchmarks.calls.building import Visitors
from benchmarks.calls.meter import ROUNDS, Meter
from benchmarks.calls.routes import short
from canfield_site.wiring import SOCKETS, scheduler, services
from game import days, engine
from game.duels.models import Duel
from game.races.models import Race, Room
from tests.replays.surface import socket_templates
from tests.support.vectors import WINS

REPLIES = {"ok", "pong", "state", "error"}
# For what a request sets off, such as a feed's next reading.
SETTLING_S = 0.02


class Caller:
    """One socket of one visitor. A request is timed, unless it only prepares for another."""

    def __init__(self, meter: Meter, who: str, cookies: dict[str, bytes], route: str, asked: set[str]) -> None:
        self._meter, self._who, self._route, self._asked = meter, who, route, asked
        self._cookie = b"; ".join(b"%s=%s" % (name.encode(), value) for name, value in cookies.items())

    async def connect(self, path: str) -> None:
        self.socket = WebsocketCommunicator(URLRouter(SOCKETS), path, [(b"cookie", self._cookie)])
        await self._timed("(connecting)", self._connect())

    async def ask(self, kind: str, note: str = "", *, timed: bool = True, **fields: Any) -> Any:
        self._asked.add(kind)
        asking = self._ask(kind, fields)
        return await (self._timed(f"{kind} {note}".strip(), asking) if timed else asking)

    async def _timed(self, name: str, work: Awaitable[Any]) -> Any:
        with self._meter.timed(f"WS {short(self._route)} {name}", self._who):
            reply = await work
            await asyncio.sleep(SETTLING_S)
        assert reply["type"] != "error", f"{self._route} refused {name}: {reply}"
        return reply

    async def _connect(self) -> Any:
        await self.socket.connect(60)
        return await self._ask("ping", {})

    async def _ask(self, kind: str, fields: dict[str, Any]) -> Any:
        await self.socket.send_json_to({"type": kind, **fields})
        while (reply := await self.socket.receive_json_from(60))["type"] not in {kind, *REPLIES}:
            pass
        return reply


async def play(caller: Caller, _visitors: Visitors) -> None:
    await caller.connect("/ws/play/")
    daily = (await caller.ask("open", deal=str(days.today())))["run"]
    daily = (await caller.ask("restart", run=daily))["run"]
    for seq in (1, 2):
        await caller.ask("act", "(first)" * (seq == 1), run=daily, seq=seq, action=engine.DRAW)
    for kind in ("pause", "resume"):
        await caller.ask(kind, run=daily)
    run = (await caller.ask("offline_run", run=secrets.token_hex(8), deal=13))["run"]
    for seq, action in enumerate(WINS[13][:5], 1):
        await caller.ask("act", timed=False, run=run, seq=seq, action=action)
    for kind in ("hint", "advise", "outlook", "review", "analyse", "way_back"):
        await caller.ask(kind, run=run)
    await caller.ask("weigh", run=run, moves=0, tried=[engine.DRAW])
    await caller.ask("retry", run=run, moves=2)
    await caller.ask("solution", deal=13)
    await caller.ask("winnable_deal")


async def live(caller: Caller, _visitors: Visitors) -> None:
    await caller.connect("/ws/live/?with=changes,crowd,news")
    await caller.ask("identify")
    await caller.ask("seen", news=[])


async def race(caller: Caller, visitors: Visitors) -> None:
    room = await services.write(Room.objects.create)
    await caller.connect(f"/ws/races/{room.code}/")
    await caller.ask("limit", minutes=5)
    for kind in ("end", "leave", "join"):
        await caller.ask(kind)
    await services.write(states.ready_rivals, room.pk, await services.write(visitors.player))
    for kind in ("ready", "start"):
        await caller.ask(kind)
    await services.write(states.begin_race, room.pk)
    await caller.ask("give_up")
    await services.write(Race.objects.filter(played_in=room).delete)


async def cup(caller: Caller, visitors: Visitors) -> None:
    running = await services.write(lambda: states.cup_under_way(visitors.player()))
    await caller.connect(f"/ws/cups/{running.key}/")
    await caller.ask("give_up", deal=await services.read(lambda: running.rounds.get(number=1).deal))
    await services.write(running.delete)


async def duel(caller: Caller, visitors: Visitors) -> None:
    await caller.connect("/ws/duel/")
    for kind in ("find", "cancel", "challenge", "cancel"):
        await caller.ask(kind)
    await caller.ask("play_bot", level=1)
    await caller.ask("cancel", timed=False)
    deal = await services.write(lambda: states.open_challenge(visitors.rival, visitors.player()))
    await caller.ask("accept", deal=deal)
    await caller.ask("give_up")
    await services.write(Duel.objects.filter(deal=deal).delete)


SCRIPTS = {
    "/ws/play/": play,
    "/ws/live/": live,
    "/ws/races/%(code)s/": race,
    "/ws/cups/%(cup_key)s/": cup,
    "/ws/duel/": duel,
}


@async_to_sync
async def measure(meter: Meter, visitors: Visitors, wanted: Callable[[str], object]) -> list[str]:
    """Gives the requests that lack a case. The filter picks whole sockets."""
    scheduler.start()  # It has no jobs here.
    lacking = []
    for route, kinds in socket_templates().items():
        if not wanted(f"WS {short(route)}"):
            continue
        asked: set[str] = set()
        for who in ["newcomer", "veteran"] * ROUNDS if route in SCRIPTS else []:
            visitors.become(who)
            await meter.time_the_stock_consumer()
            await SCRIPTS[route](caller := Caller(meter, who, visitors.cookies, route, asked), visitors)
            await caller.ask("ping")
            await caller.socket.disconnect()
        lacking += [f"{route} {kind}" for kind in kinds - asked]
    return lacking

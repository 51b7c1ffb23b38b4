"""Cases in which many players do one thing at the same moment."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.stalls.measuring import measure, store
from game.players.cookie import COOKIE_NAME, new_token
from tests.support.server import Server

RACERS, WATCHERS, DUELISTS, READERS = 50, 250, 300, 8


class Guest:
    socket: ClientConnection
    told: dict[str, Any]

    def __init__(self, server: Server, path: str) -> None:
        self._url, self._path, self.token = server.url, path, new_token()

    async def connect(self) -> None:
        """Returns once the room or the duel has been shown."""
        self.socket = await connect(
            self._url.replace("http", "ws") + self._path,
            origin=Origin(self._url),
            additional_headers={"Cookie": f"{COOKIE_NAME}={self.token}"},
            proxy=None,
            max_queue=None,
            open_timeout=60,
        )
        await self.until(lambda _phase: True)

    async def ask(self, kind: str, *phases: str) -> None:
        await self.socket.send(json.dumps({"type": kind}))
        await self.until(lambda phase: phase in phases)

    async def until(self, is_awaited: Callable[[str], bool]) -> None:
        while True:
            self.told = json.loads(await self.socket.recv())
            assert self.told["type"] != "error", self.told
            if self.told["type"] in ("room", "duel", "idle") and is_awaited(self.told.get("phase", "")):
                return


async def _reconnect(server: Server, what: str, guests: list[Guest]) -> None:
    with measure(server, what):
        for guest in guests:
            guest.socket.transport.abort()
        await asyncio.gather(*(guest.connect() for guest in guests))


async def _room(server: Server) -> None:
    host = server.player()
    path = "/ws" + host.post("/races/").headers["Location"]
    guests = [Guest(server, path) for _ in range(RACERS + WATCHERS)]
    guests[0].token = host.cookies[COOKIE_NAME]
    with measure(server, f"{RACERS} newcomers join a room, and all get ready"):
        await asyncio.gather(*(guest.connect() for guest in guests[:RACERS]))
        await asyncio.gather(*(guest.ask("ready", "countdown", "racing") for guest in guests[:RACERS]))
    with measure(server, f"{WATCHERS} newcomers come to watch"):
        await asyncio.gather(*(guest.connect() for guest in guests[RACERS:]))
    await _reconnect(server, f"{RACERS} racers and {WATCHERS} watchers reconnect", guests)
    assert all(len(guest.told["race"]["racers"]) == RACERS for guest in guests)
    await asyncio.gather(*(guest.socket.close() for guest in guests))


async def _duels(server: Server) -> None:
    guests = [Guest(server, "/ws/duel/?idle") for _ in range(DUELISTS)]
    await asyncio.gather(*(guest.connect() for guest in guests))
    with measure(server, f"{DUELISTS} search for a duel"):
        await asyncio.gather(*(guest.ask("find", "playing") for guest in guests))
    await _reconnect(server, f"{DUELISTS} duelists reconnect", guests)
    with measure(server, f"{DUELISTS} duelists give up"):
        await asyncio.gather(*(guest.ask("give_up", "ended") for guest in guests))
    await asyncio.gather(*(guest.socket.close() for guest in guests))


def room(server: Server) -> None:
    asyncio.run(_room(server))


def duels(server: Server) -> None:
    store(server, f"spare_decks({DUELISTS})")
    asyncio.run(_duels(server))


def standings(server: Server) -> None:
    month, player_id = store(server, "busy_month()").split()
    api = f"/api/standings/{month}/"
    paths = [
        api,
        f"{api}?board=best",
        f"{api}?format=csv",
        f"/leaderboard/standings/{month}/",
        f"/players/{player_id}/",
    ]

    def read(_reader: int) -> None:
        reader = server.player()
        for path in paths:
            assert reader.get(path).status == 200, path

    with measure(server, f"{READERS} read a busy month's standings and trophies"), ThreadPoolExecutor(READERS) as pool:
        list(pool.map(read, range(READERS)))

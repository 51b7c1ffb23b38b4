"""Players for the benchmarks. Each is a new guest who plays the daily to the win, and again."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.server.servers import Site
from game.players.cookie import COOKIE_NAME, new_token

JOINING_AT_ONCE = 40

B = TypeVar("B")


class Bot:
    socket: ClientConnection

    def __init__(self, site: Site) -> None:
        self.site = site
        self.cookie = f"{COOKIE_NAME}={new_token()}"
        self.run = "0" * 16
        self.seq = 0

    async def join(self) -> None:
        self.socket = await self.connect("/ws/play/")
        if self.site.solution:
            await self.send({"type": "open", "deal": "daily"})

    async def connect(self, path: str) -> ClientConnection:
        return await connect(
            self.site.url.replace("http", "ws") + path,
            origin=Origin(self.site.url),
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            compression=None,
            ping_interval=None,
            open_timeout=60,
        )

    async def move(self) -> None:
        solution = self.site.solution or ["D"]
        if self.site.solution and self.seq == len(solution):
            await self.send({"type": "restart", "run": self.run})
        await self.act(solution[self.seq % len(solution)])

    async def act(self, action: str) -> None:
        await self.send({"type": "act", "run": self.run, "seq": self.seq + 1, "action": action})

    async def send(self, request: dict[str, Any]) -> None:
        await self.socket.send(msgspec.json.encode(request), text=True)
        reply = msgspec.json.decode(await self.socket.recv(decode=False))
        if reply["type"] == "error":
            raise RuntimeError(reply["message"])
        self.run, self.seq = reply["run"], reply["seq"]


async def each(bots: Sequence[B], work: Callable[[B], Awaitable[object]], at_once: int | None = None) -> None:
    turns = asyncio.Semaphore(at_once or len(bots))

    async def in_turn(bot: B) -> None:
        async with turns:
            await work(bot)

    await asyncio.gather(*map(in_turn, bots))


@asynccontextmanager
async def crowd(site: Site, size: int) -> AsyncIterator[list[Bot]]:
    bots = [Bot(site) for _ in range(size)]
    await each(bots, Bot.join, JOINING_AT_ONCE)
    yield bots
    await each(bots, lambda bot: bot.socket.close(), JOINING_AT_ONCE)


async def spread_out(bots: Sequence[Bot]) -> None:
    """Takes each to a random point in its game, so that wins and restarts come as they would from a real crowd."""
    chance = random.Random(0)

    async def play_on(bot: Bot) -> None:
        for _ in range(chance.randrange(len(bot.site.solution))):
            await bot.move()

    await each(bots, play_on, 200)


async def paced(
    bots: Sequence[B], work: Callable[[B], Awaitable[bool | None]], every: float, times: int
) -> list[float]:
    """Has each bot work at its own random phase. Gives the delays in ms, counted from when each was due.

    Work that gives False had nothing to do, and is not counted.
    """
    chance, start = random.Random(0), time.monotonic() + 0.5
    delays = []

    async def keep_pace(bot: B) -> None:
        phase = chance.random()
        for turn in range(times):
            due = start + (turn + phase) * every
            await asyncio.sleep(due - time.monotonic())
            if await work(bot) is not False:
                delays.append((time.monotonic() - due) * 1000)

    await each(bots, keep_pace)
    return delays

"""Sending one changing state to many sockets: coalesced, encoded once, and never as a backlog."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from game.realtime.services import Services
from game.realtime.socket import Socket

# Moves wait while a broadcast holds the event loop, so it lets go after this many sockets.
SOCKETS_PER_TURN = 20
# It rests in between, or the writer's thread would have to fight it for the interpreter.
SOCKETS_A_SECOND = 5000
# A loop that takes this long to come round is overloaded. Cards and moves then go first, for a few seconds at most.
SLOW_ROUND_SECONDS, LOOK_AGAIN_SECONDS, MOST_GIVING_WAY_SECONDS = 0.02, 0.25, 3


class Throttle:
    """Turns any number of wake-ups into one turn, at most every `gap` seconds and at least every `idle` seconds."""

    def __init__(self, gap: float, idle: float) -> None:
        self._gap = gap
        self._idle = idle
        self._woken = asyncio.Event()
        self._last_turn = self._not_before = -float("inf")

    def wake(self) -> None:
        self._woken.set()

    def rest(self, seconds: float) -> None:
        """Keeps the next turn this far from the last one, for when that one had work to do."""
        self._not_before = self._last_turn + seconds

    async def wait(self) -> None:
        loop = asyncio.get_running_loop()
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self._last_turn + self._idle):
                await self._woken.wait()
        await asyncio.sleep(max(self._last_turn + self._gap, self._not_before) - loop.time())
        self._woken.clear()
        self._last_turn = loop.time()


async def give_way() -> None:
    """For broadcasts that nobody is waiting for."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + MOST_GIVING_WAY_SECONDS
    while (began_at := loop.time()) < deadline:
        for _ in range(3):
            await asyncio.sleep(0)
        if loop.time() - began_at < SLOW_ROUND_SECONDS:
            return
        await asyncio.sleep(LOOK_AGAIN_SECONDS)


class Viewer(Socket):
    """A socket that is sent a topic's state only when that differs from what it has."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shown: dict[str, str] = {}

    def show(self, topic: str, text: str) -> bool:
        if is_new := self._shown.get(topic) != text:
            self._shown[topic] = text
            self.push(topic, text)
        return is_new


async def fan_out(viewers: Iterable[Viewer], topic: str, text: str) -> int:
    return await fan_out_variants(((viewer, text) for viewer in viewers), topic)


async def fan_out_variants(texts: Iterable[tuple[Viewer, str]], topic: str) -> int:
    """Gives the number of viewers to whom the text was new."""
    loop = asyncio.get_running_loop()
    began_at, sent = loop.time(), 0
    for viewer, text in list(texts):
        if viewer.show(topic, text):
            sent += 1
            # On an overloaded loop each turn is slow in coming, and the broadcast catches up with longer ones.
            if sent % SOCKETS_PER_TURN == 0 and (ahead := began_at + sent / SOCKETS_A_SECOND - loop.time()) > 0:
                await asyncio.sleep(ahead)
    return sent

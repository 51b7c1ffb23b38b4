"""Sending one changing state to many sockets: coalesced, encoded once, and never as a backlog."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from game.realtime.socket import Socket

# Moves wait while a broadcast holds the event loop, so it lets go after this many sockets.
SOCKETS_A_TURN = 100


class Pulse:
    """Turns any number of wake-ups into one beat, at most every `gap` seconds and at least every `idle` seconds."""

    def __init__(self, gap: float, idle: float) -> None:
        self._gap = gap
        self._idle = idle
        self._woken = asyncio.Event()
        self._last_beat = -float("inf")

    def wake(self) -> None:
        self._woken.set()

    async def beat(self) -> None:
        loop = asyncio.get_running_loop()
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self._last_beat + self._idle):
                await self._woken.wait()
        await asyncio.sleep(self._last_beat + self._gap - loop.time())
        self._woken.clear()
        self._last_beat = loop.time()


class Viewer(Socket):
    """A socket that is sent a topic's state only when that differs from what it has."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[str, str] = {}

    def show(self, topic: str, text: str) -> None:
        if self._shown.get(topic) != text:
            self._shown[topic] = text
            self.push(topic, text)


async def fan_out(viewers: Iterable[Viewer], topic: str, text: str) -> None:
    await fan_out_variants(((viewer, text) for viewer in viewers), topic)


async def fan_out_variants(texts: Iterable[tuple[Viewer, str]], topic: str) -> None:
    for count, (viewer, text) in enumerate(list(texts), 1):
        viewer.show(topic, text)
        if count % SOCKETS_A_TURN == 0:
            await asyncio.sleep(0)

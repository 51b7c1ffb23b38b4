"""A TCP relay between a browser and a server. It notes what passes, and can be as slow as a phone's line."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from typing import NamedTuple

PACKET_BYTES = 1460


class Passage(NamedTuple):
    """Some bytes on a connection, or none at its end."""

    at: float
    connection: int
    is_reply: bool
    data: bytes


class Relay:
    """All connections share the line, a packet each in turn. Opening one takes a round trip."""

    url: str

    def __init__(self, port: int, round_trip_ms: float, bits_per_second: float) -> None:
        self.passages: list[Passage] = []
        self._port, self._one_way, self._bits_per_second = port, round_trip_ms / 2000, bits_per_second
        self._free_at = {False: 0.0, True: 0.0}
        self._numbers = count()
        self._hang_ups: list[Callable[[], object]] = []

    def hang_up(self) -> None:
        """Closes the connections so far. Any thread may call it."""
        while self._hang_ups:
            self._hang_ups.pop()()

    async def carry(self, from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        number = next(self._numbers)
        self._hang_ups.append(partial(asyncio.get_running_loop().call_soon_threadsafe, to_browser.close))
        await asyncio.sleep(2 * self._one_way)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.gather(
                self._pass_on(number, False, from_browser, to_server),
                self._pass_on(number, True, from_server, to_browser),
            )

    async def _pass_on(
        self, number: int, is_reply: bool, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        loop, data = asyncio.get_running_loop(), b"?"
        while data:
            data = await reader.read(PACKET_BYTES)
            self.passages.append(Passage(time.monotonic(), number, is_reply, data))
            begins_at = max(self._free_at[is_reply], loop.time())
            self._free_at[is_reply] = begins_at + 8 * max(len(data), 1) / self._bits_per_second
            loop.call_at(self._free_at[is_reply] + self._one_way, _deliver, writer, data)
            await asyncio.sleep(begins_at - loop.time())


def _deliver(writer: asyncio.StreamWriter, data: bytes) -> None:
    if not data:
        writer.close()
    elif not writer.is_closing():
        writer.write(data)


@contextmanager
def relay_to(port: int, round_trip_ms: float = 0, bits_per_second: float = 1e10) -> Iterator[Relay]:
    """On a thread of its own, since Playwright holds this one."""
    relay, listening, ending = Relay(port, round_trip_ms, bits_per_second), threading.Event(), threading.Event()

    async def serve() -> None:
        listener = await asyncio.start_server(relay.carry, "127.0.0.1", 0)
        relay.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        listening.set()
        await asyncio.to_thread(ending.wait)
        listener.close()

    thread = threading.Thread(target=lambda: asyncio.run(serve()))
    thread.start()
    listening.wait()
    try:
        yield relay
    finally:
        ending.set()
        thread.join()

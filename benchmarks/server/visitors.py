"""Bots that send a recorded visit again, byte for byte but for their own site, cookies, player and run."""

import asyncio
import re
from collections.abc import Iterable
from functools import cache
from urllib.request import urlopen

from websockets.frames import Opcode

from benchmarks.server.recording import Recording, Step, Wave
from benchmarks.server.servers import Site
from benchmarks.server.wire import frame, take_frame, take_message
from game.players.cookie import COOKIE_NAME

_GUEST = re.compile(rb"(?<=%s=)\w+" % COOKIE_NAME.encode())
_COPY = re.compile(rb"(?<=Canfield-Copy: )\w+", re.IGNORECASE)
_PLAYER = re.compile(rb'"player":\d+')
_RUN = re.compile(rb'"run":"(\w+)"')


@cache
def _stamp_at(url: str) -> bytes:
    """Of the service worker's copy of the game page, which differs between sites."""
    with urlopen(f"{url}/service-worker.js?language=en") as script:
        stamp: bytes = re.findall(rb'"stamp": "(\w+)"', script.read())[0]
    return stamp


class Connection(asyncio.Protocol):
    transport: asyncio.Transport
    is_socket = False

    def __init__(self) -> None:
        self._arrived = bytearray()
        self._answer: asyncio.Future[bytes] | None = None

    def ask(self, data: bytes) -> asyncio.Future[bytes]:
        self._answer = asyncio.get_running_loop().create_future()
        self.transport.write(data)
        return self._answer

    def data_received(self, data: bytes) -> None:
        self._arrived += data
        if not self.is_socket and (response := take_message(self._arrived)):
            self.is_socket = response[9:12] == b"101"
            self._hear(response)
        while self.is_socket and (found := take_frame(self._arrived)):
            if found[0] == Opcode.PING:
                self.transport.write(frame(Opcode.PONG, found[1]))
            elif not found[1].startswith(b'{"type":"changed"'):
                self._hear(found[1])

    def connection_lost(self, exc: Exception | None) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_exception(ConnectionError("The server hung up"))

    def _hear(self, answer: bytes) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(answer)


class Visitor:
    """Does not stop to think, and ends with an error at any answer that the browser did not get."""

    def __init__(self, site: Site, recording: Recording, token: str = "") -> None:
        self.recording = recording
        self._host = site.url.removeprefix("http://")
        self._stamp = _stamp_at(site.url)
        self._token, self._run, self._player = token.encode(), b"", b""
        self._connections: dict[int, Connection] = {}

    async def arrive(self) -> None:
        await self.replay(self.recording.arrival)

    async def replay(self, waves: Iterable[Wave]) -> None:
        for wave in waves:
            await (self._take(wave[0]) if len(wave) == 1 else asyncio.gather(*map(self._take, wave)))

    def leave(self) -> None:
        while self._connections:
            self._connections.popitem()[1].transport.close()

    async def _take(self, steps: list[Step]) -> None:
        connection = self._connections.get(steps[0].connection)
        if connection is None or connection.transport.is_closing():
            connection = self._connections[steps[0].connection] = await self._connect()
        for step in steps:
            sent = step.sent.replace(self.recording.run, self._run)
            if step.kind == "end":
                connection.transport.write(frame(Opcode.CLOSE, sent))
            elif step.kind == "message":
                reply = await connection.ask(frame(Opcode.TEXT, _PLAYER.sub(self._player, sent)))
                if b'"identify"' not in sent:  # The live socket also sends unasked, so this may be any of its messages.
                    self._check_reply(reply)
            else:
                sent = _GUEST.sub(self._token, sent.replace(self.recording.host, self._host.encode()))
                self._check_response(step, await connection.ask(_COPY.sub(self._stamp, sent)))

    async def _connect(self) -> Connection:
        host, port = self._host.split(":")
        transport, connection = await asyncio.get_running_loop().create_connection(Connection, host, int(port))
        connection.transport = transport
        return connection

    def _check_reply(self, reply: bytes) -> None:
        if not reply.startswith(b'{"type":"state"'):
            raise RuntimeError(reply[:200])
        if not self._run and (run := _RUN.search(reply)):
            self._run, self._player = run[1], _PLAYER.findall(reply)[0]

    def _check_response(self, step: Step, response: bytes) -> None:
        if response[9:12] != step.status:
            raise RuntimeError(step.sent[:80], response[:200])
        if not self._token and (token := _GUEST.search(response)):
            self._token = token[0]

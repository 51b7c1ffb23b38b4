"""Overrides that are there for speed alone. To take one out, delete its name from canfield_site/serving/worker.py."""

import asyncio
from typing import Any

from autobahn.websocket import protocol as autobahn_protocol
from twisted.internet import asyncioreactor

from canfield_site.overrides.connections import BoundedSocket
from canfield_site.overrides.server import BoundedServer
from game.realtime.feed import SOCKETS_PER_TURN
from game.realtime.socket import SEND_AT_ONCE

TIMEOUT_CHECK_SECONDS = 2
WHOLE_TEXT = 0x81
MASKED = 0x80
LONGEST_SHORT_PAYLOAD = 125
HEAD_BYTES = 6


class ShortFrames(BoundedSocket):
    """Unmasks the frames that carry nearly every move. Autobahn takes a tenth of a move's CPU time over them."""

    def dataReceived(self, data: bytes) -> None:
        at_rest = self.state == self.STATE_OPEN and not (self.data or self.current_frame or self.inside_message)
        # While a ping is unanswered, Autobahn must see that the client lives.
        if at_rest and not self.autoPingTimeoutCall and (payload := short_request(data)):
            self.onMessage(payload, False)
        else:
            self._dataReceived(data)  # Past a debug line that is formatted whether or not it is kept.


class DirectWrites(BoundedSocket):
    """Twisted would first ask the event loop whether it may write, which costs more than the write."""

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        transport = self.transport
        if transport.connected and not (transport.dataBuffer or transport._tempDataLen):
            written = transport.writeSomeData(data)
            data = data[written:] if isinstance(written, int) else data
        if data:
            transport.write(data)


class SendingAtOnce(BoundedServer):
    """Lets a consumer send a text without going through ASGI."""

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        def send_at_once(text: str) -> bool:
            if may_send := protocol.caught_up is None and protocol.state == protocol.STATE_OPEN:
                protocol.serverSend(text)
            return bool(may_send)

        scope[SEND_AT_ONCE] = send_at_once
        return super().create_application(protocol, scope)


class GradualPings(BoundedServer):
    """Daphne would ping a whole crowd in one go, while every move waits."""

    def run(self) -> None:
        self.scheduler.every(TIMEOUT_CHECK_SECONDS, self._check_timeouts)
        super().run()

    def timeout_checker(self) -> None:
        """Replaced by `_check_timeouts`."""

    async def _check_timeouts(self) -> None:
        for count, protocol in enumerate(list(self.connections), 1):
            if protocol in self.connections:
                protocol.check_timeouts()
            if count % SOCKETS_PER_TURN == 0:
                await asyncio.sleep(0)


class NoLogContext(BoundedServer):
    """Twisted sets up a logging context around each read, for a log that Daphne discards."""

    def run(self) -> None:
        asyncioreactor.callWithLogger = lambda _logger, handle, *arguments: handle(*arguments)  # type: ignore
        vars(autobahn_protocol).update(dict.fromkeys(("pformat", "hltype", "hlval"), lambda *_, **__: ""))
        super().run()


def short_request(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one short, unfragmented frame of ASCII text from a client."""
    size = len(data) - HEAD_BYTES
    if not 0 < size <= LONGEST_SHORT_PAYLOAD or data[0] != WHOLE_TEXT or data[1] != MASKED | size:
        return None
    mask = (data[2:HEAD_BYTES] * (size // 4 + 1))[:size]
    payload = (int.from_bytes(data[HEAD_BYTES:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload if payload.isascii() else None

"""Overrides that are there for speed alone. To take one out, delete its name from canfield_site/serving/worker.py."""

import asyncio
from typing import Any

import daphne.server  # noqa: F401 (installs Twisted's reactor, so it comes before other Twisted imports)
from autobahn.twisted import websocket as autobahn_adapter
from autobahn.websocket import protocol as autobahn_protocol
from twisted.internet import asyncioreactor

from canfield_site.overrides.connections import BoundedSocket
from canfield_site.overrides.server import BoundedServer
from game.realtime.feed import SOCKETS_PER_TURN
from game.realtime.socket import SEND_AT_ONCE

TIMEOUT_CHECK_SECONDS = 2
LOG_FORMATTERS = {"pformat", "hltype", "hlval"}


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


class NoDiscardedLogs(BoundedServer):
    """Twisted sets up a context around each read and Autobahn formats debug lines, for a log that Daphne discards."""

    def run(self) -> None:
        asyncioreactor.callWithLogger = lambda _logger, handle, *arguments: handle(*arguments)  # type: ignore
        for module in (autobahn_protocol, autobahn_adapter):
            vars(module).update(dict.fromkeys(vars(module).keys() & LOG_FORMATTERS, lambda *_, **__: ""))
        super().run()

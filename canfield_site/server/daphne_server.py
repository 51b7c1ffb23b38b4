"""Daphne's server, with bounded connections, on a socket that is already listening."""

import asyncio
import socket
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne.server import Server, twisted_loop  # Installs Twisted's reactor, so it comes before other Twisted imports.
from twisted.internet import defer, reactor

from canfield_site.server.connections import BoundedHTTPFactory, BoundedSocket
from game import limits
from game.realtime.feed import SOCKETS_PER_TURN
from game.realtime.scheduler import Scheduler

SHUTDOWN_SECONDS = 3
TIMEOUT_CHECK_SECONDS = 2


class BoundedServer(Server):  # type: ignore[misc]
    socket_class = BoundedSocket

    def __init__(
        self, application: Any, scheduler: Scheduler, listener: socket.socket, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=["adopted"],
            ready_callable=self._listen,
            websocket_max_message_size=limits.FRAME_BYTES,
            websocket_max_frame_size=limits.FRAME_BYTES,
            websocket_handshake_timeout=20,
            websocket_timeout=-1,  # Pings find the dead ones; a living socket need not end after a day.
        )
        # Daphne insists on an endpoint, but has none for an open IPv6 socket.
        self.endpoints: list[str] = []
        self.scheduler, self._listener, self._on_ready = scheduler, listener, on_ready
        # Twisted times its delays by the wall clock; set back an hour, it would stop reaping connections for that long.
        reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]

    def _listen(self) -> None:
        self.ws_factory.protocol = self.socket_class
        # Say why a socket is closed, as with 1009 for a frame that is too large, instead of just dropping it.
        self.ws_factory.setProtocolOptions(failByDrop=False, allowNullOrigin=True)
        self._listener.setblocking(False)
        self._port = reactor.adoptStreamPort(self._listener.fileno(), self._listener.family, BoundedHTTPFactory(self))
        twisted_loop.call_soon(self.scheduler.start)
        twisted_loop.call_soon(self._on_ready)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> asyncio.Queue[Any] | None:
        if not isinstance(protocol, BoundedSocket):
            return super().create_application(protocol, scope)  # type: ignore[no-any-return]
        frames: asyncio.Queue[Any] = asyncio.Queue()
        scope["asgi"] = {"version": "3.0"}
        running = self.application(scope, partial(_receive, protocol, frames), partial(_send, protocol))
        self.connections[protocol]["application_instance"] = asyncio.ensure_future(running)
        return frames

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_until_read()

    def timeout_checker(self) -> None:
        """Daphne's own would ping a whole crowd in one go, while every move waits."""
        twisted_loop.call_later(TIMEOUT_CHECK_SECONDS, self.timeout_checker)
        self.scheduler.spawn(self._check_timeouts())

    async def _check_timeouts(self) -> None:
        for count, protocol in enumerate(list(self.connections), 1):
            if protocol in self.connections:
                protocol.check_timeouts()
            if count % SOCKETS_PER_TURN == 0:
                await asyncio.sleep(0)

    def kill_all_applications(self) -> defer.Deferred[Any]:
        """At SIGTERM. Daphne's own fails on a connection that has no application."""
        self._port.stopReading()
        running = [task for details in self.connections.values() if (task := details.get("application_instance"))]
        for task in running:
            task.cancel()
        ended = asyncio.wait(running, timeout=SHUTDOWN_SECONDS) if running else asyncio.sleep(0)
        return defer.Deferred.fromFuture(asyncio.ensure_future(ended))


async def _receive(protocol: BoundedSocket, frames: asyncio.Queue[Any]) -> Any:
    if not protocol.reading:
        protocol.pace_reading()
    return await frames.get()


async def _send(protocol: BoundedSocket, message: dict[str, Any]) -> None:
    if protocol.state in (protocol.STATE_OPEN, protocol.STATE_CONNECTING):
        protocol.handle_reply(message)
        if protocol.caught_up:
            await protocol.caught_up.wait()

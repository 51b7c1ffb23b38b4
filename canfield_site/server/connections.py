"""Daphne's connections, with the bounds that it lacks: on queued input, unread output, a request's size and pace."""

import asyncio
import time
from typing import Any

import daphne.server  # noqa: F401 (installs Twisted's reactor, so it comes before other Twisted imports)
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.base import DelayedCall
from twisted.web.http import HTTPChannel

from game import limits, metrics
from game.realtime.open_sockets import LIMIT_PASSED


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading from a client that is far ahead of its replies, or that does not read them."""

    reading = True
    # Set while the client is behind with reading; senders wait for it.
    caught_up: asyncio.Event | None = None
    behind_since = 0.0

    def onOpen(self) -> None:
        # The HTTP channel that made the upgrade is still registered, and would be told in our place.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        self.transport.bufferSize = limits.UNREAD_BYTES_BEFORE_PAUSING

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        queued = self.application_queue.qsize()
        if queued >= limits.QUEUED_FRAMES_BEFORE_CLOSING:
            if self.state == self.STATE_OPEN:
                metrics.LIMITS_HIT.labels("queued-input").inc()
                self.sendClose(LIMIT_PASSED)
        elif self.state == self.STATE_OPEN:
            super().onMessage(payload, isBinary)
            if queued >= limits.QUEUED_FRAMES_BEFORE_PAUSING:
                self.pace_reading()

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        # A handshake that Autobahn rejects never reached the server.
        if hasattr(self, "server") and self in self.server.connections:
            super().onClose(wasClean, code, reason)
        self.stopProducing()

    def connectionLost(self, reason: Any = None) -> None:
        super().connectionLost(reason)
        # Its result is this socket, and that cycle would keep each closed one in memory until a full collection.
        self.is_closed.addCallback(lambda _socket: None)

    def serverSend(self, content: str, binary: bool = False) -> None:
        # Autobahn's sendMessage would hold replies to the size limit that is meant for requests.
        self.sendFrame(opcode=self.MESSAGE_TYPE_TEXT, payload=content.encode())

    def pace_reading(self) -> None:
        may_read = self.caught_up is None and self.application_queue.qsize() < limits.QUEUED_FRAMES_BEFORE_PAUSING
        if may_read != self.reading and self.state != self.STATE_CLOSED:
            self.reading = may_read
            (self.transport.resumeProducing if may_read else self.transport.pauseProducing)()

    def pauseProducing(self) -> None:
        if self.caught_up is None:
            self.caught_up, self.behind_since = asyncio.Event(), time.monotonic()
            self.pace_reading()

    def resumeProducing(self) -> None:
        self.stopProducing()
        self.pace_reading()

    def stopProducing(self) -> None:
        if self.caught_up:
            self.caught_up.set()
            self.caught_up = None

    def check_timeouts(self) -> None:
        if self.caught_up and time.monotonic() - self.behind_since > limits.UNREAD_SECONDS_BEFORE_CLOSING:
            metrics.LIMITS_HIT.labels("unread-output").inc()
            self.dropConnection(abort=True)
        else:
            super().check_timeouts()


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Twisted would spool a body of any size to disk, and Daphne would hold all of a download that nobody reads."""

    channel: Any
    body_bytes = 0
    is_gone = False
    # Set while the client is behind with reading.
    caught_up: asyncio.Event | None = None

    async def wait_until_read(self) -> None:
        """Cancels the task that streams, if the client has gone or has stopped reading."""
        if not self.is_gone and self.producer is None:
            self.registerProducer(self, True)
        if self.caught_up:
            try:
                await asyncio.wait_for(self.caught_up.wait(), limits.UNREAD_SECONDS_BEFORE_CLOSING)
            except TimeoutError:
                metrics.LIMITS_HIT.labels("unread-output").inc()
                self.is_gone = True
                self.transport.abortConnection()
        if self.is_gone:
            raise asyncio.CancelledError

    def pauseProducing(self) -> None:
        self.caught_up = self.caught_up or asyncio.Event()

    def resumeProducing(self) -> None:
        if self.caught_up:
            self.caught_up.set()
            self.caught_up = None

    def stopProducing(self) -> None:
        self.is_gone = True
        self.resumeProducing()

    def connectionLost(self, reason: Any) -> None:
        self.stopProducing()
        super().connectionLost(reason)

    def finish(self) -> None:
        if self.producer and not self.is_gone:
            self.unregisterProducer()
        super().finish()

    def handle_exception(self, exception: Exception) -> None:
        """Once a download has begun, only a broken connection tells the browser that it failed."""
        try:
            super().handle_exception(exception)
        except ValueError:  # A second status line. Left to Daphne, this would end its tidying of all connections.
            if not (self.is_gone or self.finished):
                self.transport.abortConnection()

    def handleContentChunk(self, data: bytes) -> None:
        was_within = self.body_bytes <= limits.HTTP_BODY_BYTES
        self.body_bytes += len(data)
        if self.body_bytes <= limits.HTTP_BODY_BYTES:
            super().handleContentChunk(data)
        elif was_within:
            metrics.LIMITS_HIT.labels("request-body").inc()
            self.channel.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
            )
            self.channel.loseConnection()

    def process(self) -> None:
        if self.body_bytes <= limits.HTTP_BODY_BYTES:
            super().process()
        if self.transport is None:  # A websocket has taken it. This request and its channel would be left as a cycle.
            self.channel = None


class BoundedChannel(HTTPChannel):
    """Twisted's own time limit starts again with each byte, so a trickle would hold a connection for days."""

    transport: Any
    _is_answering = _is_arriving = False
    _deadline: DelayedCall | None = None

    def dataReceived(self, data: bytes) -> None:
        self._is_arriving |= bool(data) and not self._is_answering
        super().dataReceived(data)  # type: ignore[no-untyped-call]
        if self._is_arriving and not self._deadline:
            self._deadline = self.callLater(limits.REQUEST_SECONDS, self._drop)  # type: ignore[no-untyped-call]

    def allContentReceived(self) -> None:
        self._is_answering = True
        self._stop_waiting()
        super().allContentReceived()  # type: ignore[no-untyped-call]

    def requestDone(self, request: Any) -> None:
        self._is_answering = False
        super().requestDone(request)  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self._stop_waiting()
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def _stop_waiting(self) -> None:
        if self._deadline and self._deadline.active():
            self._deadline.cancel()
        self._is_arriving, self._deadline = False, None

    def _drop(self) -> None:
        metrics.LIMITS_HIT.labels("slow-request").inc()
        self.transport.abortConnection()


class BoundedHTTPFactory(HTTPFactory):  # type: ignore[misc]
    protocol = BoundedChannel

    def buildProtocol(self, addr: object) -> Any:
        channel = super().buildProtocol(addr)
        channel.requestFactory = BoundedRequest
        return channel

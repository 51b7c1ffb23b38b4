"""Takes the plainest requests of a new connection past Twisted's HTTP server, which costs more than their answers."""

import logging
import re
from http import HTTPStatus
from typing import Any

from twisted.internet.protocol import Factory, Protocol
from twisted.protocols.policies import TimeoutMixin

from canfield_site.http.remembered_files import Answer, ask
from canfield_site.server.daphne_server import BoundedServer

logger = logging.getLogger(__name__)

LONGEST_HEAD = 8192
IDLE_SECONDS = 60
# Exactly one request, with nothing in it that two parsers could read in two ways.
_PLAIN_GET = re.compile(rb"GET (/[\w./-]*)(?:\?([!-~]*))? HTTP/1\.1\r\n((?:[A-Za-z0-9-]+: [ -~]*\r\n){1,50})\r\n")
_LEFT_TO_TWISTED = {b"content-length", b"transfer-encoding", b"expect", b"daphne-root-path"}
# Their answers are short enough to be sent in one piece.
_QUICK_PATH = re.compile(rb"/$|/static/|/i18n/|/service-worker\.js$")


class Gate(Protocol, TimeoutMixin):
    """Hands the connection over for good at a websocket's handshake, or at anything that is not plain."""

    transport: Any

    def __init__(self, server: BoundedServer, http: Factory) -> None:
        self._server, self._http = server, http
        # What has come while an answer is being made. None between requests.
        self._early: bytes | None = None
        self._is_behind = False

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.transport.registerProducer(self, True)
        self.setTimeout(IDLE_SECONDS)  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self.setTimeout(None)  # type: ignore[no-untyped-call]

    def timeoutConnection(self) -> None:
        """Twisted's server has a time limit of its own, and knows how to end a connection that nobody reads."""
        if self._early is None:
            self._hand_to_twisted(b"")

    def pauseProducing(self) -> None:
        self._is_behind = True

    def resumeProducing(self) -> None:
        self._is_behind = False

    def stopProducing(self) -> None:
        pass

    def dataReceived(self, data: bytes) -> None:
        if self._early is not None:
            self._early += data
            self.transport.pauseProducing()
            return
        request = None if self._is_behind or len(data) > LONGEST_HEAD else _PLAIN_GET.fullmatch(data)
        if request is None:
            self._hand_to_twisted(data)
            return
        path, query, lines = request.groups(b"")
        headers = [(name.lower(), value.strip()) for name, value in _split(lines)]
        named = dict(headers)
        if len(named) < len(headers) or not _LEFT_TO_TWISTED.isdisjoint(named):
            self._hand_to_twisted(data)
        elif named.get(b"upgrade") == b"websocket":
            socket = self._server.ws_factory.buildProtocol(self.transport.getPeer())
            socket._raw_query_string = query
            self._hand_over(socket, data)
        elif _QUICK_PATH.match(path) and b"upgrade" not in named:
            self._early = b""
            is_last = b"close" in named.get(b"connection", b"").lower()
            self._server.scheduler.spawn(self._answer(self._scope(path, query, headers), is_last))
        else:
            self._hand_to_twisted(data)

    def _scope(self, path: bytes, query: bytes, headers: list[tuple[bytes, bytes]]) -> dict[str, Any]:
        client, server = self.transport.getPeer(), self.transport.getHost()
        return {
            "type": "http",
            "asgi": {"version": "3.0"},
            "http_version": "1.1",
            "method": "GET",
            "scheme": "http",
            "path": path.decode(),
            "raw_path": path,
            "root_path": "",
            "query_string": query,
            "headers": headers,
            "client": [client.host, client.port],
            "server": [server.host, server.port],
        }

    async def _answer(self, scope: dict[str, Any], is_last: bool) -> None:
        try:
            answer = await ask(self._server.application, scope)
        except Exception:
            logger.exception("A request for %s failed", scope["path"])
            answer = Answer(500, [], b"")
        early, self._early = self._early, None
        if not self.transport.connected:
            return
        self.transport.write(_serialised(answer, is_last))
        self.setTimeout(IDLE_SECONDS)  # type: ignore[no-untyped-call]
        if is_last:
            self.transport.unregisterProducer()
            self.transport.loseConnection()
        elif early:
            self.transport.resumeProducing()
            self._hand_to_twisted(early)

    def _hand_to_twisted(self, data: bytes) -> None:
        if self.transport.disconnecting:
            self.transport.abortConnection()
        else:
            self._hand_over(self._http.buildProtocol(self.transport.getPeer()), data)

    def _hand_over(self, protocol: Any, data: bytes) -> None:
        self.setTimeout(None)  # type: ignore[no-untyped-call]
        self.transport.unregisterProducer()
        self.transport.protocol = protocol
        protocol.makeConnection(self.transport)
        protocol.dataReceived(data)


class Gated(BoundedServer):
    def connection_factory(self) -> Factory:
        http = super().connection_factory()
        return Factory.forProtocol(lambda: Gate(self, http))


def _split(lines: bytes) -> list[list[bytes]]:
    return [line.split(b": ", 1) for line in lines.splitlines()]


def _serialised(answer: Answer, is_last: bool) -> bytes:
    lines = [b"HTTP/1.1 %d %s" % (answer.status, HTTPStatus(answer.status).phrase.encode()), b"Server: daphne"]
    lines += [b"%s: %s" % (name, value.strip()) for name, value in answer.headers if name.lower() != b"content-length"]
    if answer.status != HTTPStatus.NOT_MODIFIED:
        lines.append(b"Content-Length: %d" % len(answer.body))
    if is_last:
        lines.append(b"Connection: close")
    return b"\r\n".join([*lines, b"", answer.body])

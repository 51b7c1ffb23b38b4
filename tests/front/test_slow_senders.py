"""The real protocols on a clock that the test turns."""

from unittest.mock import Mock

import pytest

from canfield_site.server.connections import BoundedHTTPFactory, BoundedRequest
from game import limits

# isort: split
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

WHOLE = b"GET /about/ HTTP/1.1\r\nHost: localhost\r\n\r\n"
POST = b"POST / HTTP/1.1\r\nHost: localhost\r\n"


class Line(StringTransport):
    def setTcpNoDelay(self, _enabled):
        pass

    def send(self, data):
        self.protocol.dataReceived(data)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def asked(monkeypatch):
    """The requests that reached the application, which answers when the test says so."""
    requests = []
    monkeypatch.setattr(BoundedRequest, "process", lambda request: requests.append(request))
    return requests


@pytest.fixture
def line(clock, asked):
    server = Mock(connections={})
    http, line = BoundedHTTPFactory(server), Line()
    http.reactor = clock
    line.protocol = http.buildProtocol(None)
    line.protocol.callLater = clock.callLater
    line.protocol.makeConnection(line)
    return line


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(
    ("start", "drop"),
    [
        (b"GET /", b"a"),
        (b"GET / HTTP/1.1\r\n", b"A: b\r\n"),
        (b"GET /ws/play/ HTTP/1.1\r\nUpgrade: websocket\r\nA: ", b"b"),
        (POST + b"Content-Length: 1000\r\n\r\n", b"a"),
        (POST + b"Transfer-Encoding: chunked\r\n\r\n", b"1\r\na\r\n"),
    ],
    ids=["address", "headers", "handshake", "body", "chunks"],
)
def test_a_request_that_trickles_in_is_dropped(line, clock, asked, start, drop, is_first):
    if not is_first:
        line.send(WHOLE)
        asked.pop().finish()
    line.send(start)
    for _ in range(limits.REQUEST_SECONDS):
        assert not line.disconnecting
        line.send(drop)
        clock.advance(1)

    assert (line.disconnected, asked) == (True, [])


def test_neither_a_slow_answer_nor_a_rest_between_requests_counts(line, clock, asked):
    for _ in range(3):
        clock.advance(50)
        line.send(WHOLE[:10])
        clock.advance(limits.REQUEST_SECONDS - 1)
        line.send(WHOLE[10:])
        clock.advance(100)
        asked.pop().finish()

    assert (line.value().count(b"200 OK"), line.disconnecting) == (3, False)


def test_a_connection_that_says_nothing_is_closed(line, clock):
    clock.pump([60, 60])
    assert line.disconnecting

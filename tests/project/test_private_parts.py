"""What canfield_site/server/frames.py expects of Twisted's and Autobahn's private parts, on the real ones."""

import tomllib
from unittest.mock import Mock

import pytest
from packaging.requirements import Requirement
from websockets.frames import Frame, Opcode

from canfield_site.server.frames import FramingSocket
from tests.support.server import ROOT

# isort: split
from daphne.ws_protocol import WebSocketFactory
from twisted.internet.abstract import FileDescriptor
from twisted.internet.address import IPv4Address

HANDSHAKE = (
    b"GET /ws/play/ HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Line(FileDescriptor):
    """Twisted's own buffering, over a network that takes `room` more bytes."""

    connected, room, sent = True, 10_000, b""

    def writeSomeData(self, data):
        taken = bytes(data[: self.room])
        self.sent, self.room = self.sent + taken, self.room - len(taken)
        return len(taken)

    def getPeer(self):
        return IPv4Address("TCP", "127.0.0.1", 1)

    getHost = getPeer


@pytest.fixture
def socket():
    factory = WebSocketFactory(Mock(connections={}))
    factory.protocol = FramingSocket
    factory.setProtocolOptions(openHandshakeTimeout=0, tcpNoDelay=False)
    socket = factory.buildProtocol(None)
    socket._raw_query_string = b""
    socket.makeConnection(Line(Mock()))
    socket.dataReceived(HANDSHAKE)
    socket.serverAccept()
    socket.transport.doWrite()
    socket.transport.sent = b""
    return socket


def frames(*texts):
    return b"".join(Frame(Opcode.TEXT, text).serialize(mask=False) for text in texts)


def test_a_reply_goes_out_without_waiting_for_the_event_loop(socket):
    assert socket.send_at_once("first")
    assert socket.transport.sent == frames(b"first")


@pytest.mark.parametrize("room", [0, 3])
@pytest.mark.parametrize("begins_at_once", [True, False])
def test_a_reply_never_overtakes_what_is_still_buffered(socket, room, begins_at_once):
    line = socket.transport
    line.room = room
    (socket.send_at_once if begins_at_once else socket.serverSend)("first")
    assert not socket.send_at_once("too early")
    line.doWrite()
    assert not socket.send_at_once("too early")

    line.room = 100
    line.doWrite()

    assert socket.send_at_once("second")
    assert line.sent == frames(b"first", b"second")


@pytest.mark.parametrize("library", ["autobahn", "twisted"])
def test_a_library_that_faces_the_network_is_pinned_and_not_capped(library):
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    [allowed] = [found.specifier for found in map(Requirement, dependencies) if found.name == library]

    assert "9999" in allowed
    assert f"\n{library}==" in (ROOT / "requirements/run.txt").read_text()

"""Reads a move's frame and writes its reply past Autobahn, Twisted and ASGI, which cost more than the move."""

import struct
from typing import Any

from canfield_site.server.connections import BoundedSocket
from canfield_site.server.daphne_server import BoundedServer
from game.realtime.socket import SEND_AT_ONCE

WHOLE_TEXT = 0x81
MASKED = 0x80
LONGEST_SHORT_PAYLOAD = 125
HAS_TWO_BYTE_LENGTH, LONGEST_MEDIUM_PAYLOAD = 126, 0xFFFF
HEAD_BYTES = 6


class FramingSocket(BoundedSocket):
    """Leaves every frame that is not plain to Autobahn."""

    def dataReceived(self, data: bytes) -> None:
        at_rest = self.state == self.STATE_OPEN and not (self.data or self.current_frame or self.inside_message)
        # While a ping is unanswered, Autobahn must see that the client lives.
        if at_rest and not self.autoPingTimeoutCall and (payload := short_request(data)):
            self.onMessage(payload, False)
        else:
            super().dataReceived(data)

    def send_at_once(self, text: str) -> bool:
        """False if it must go the usual way. Twisted would first ask the event loop whether it may write."""
        transport = self.transport
        is_clear = self.state == self.STATE_OPEN and not (
            self.caught_up or transport.dataBuffer or transport._tempDataLen
        )
        if not (is_clear and transport.connected and (frame := text_frame(text.encode()))):
            return False
        written = transport.writeSomeData(frame)
        if rest := frame[written:] if isinstance(written, int) else frame:
            transport.write(rest)
        return True


class OwnFrames(BoundedServer):
    """To take this speed trick out, have worker.py run a BoundedServer."""

    socket_class = FramingSocket

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, FramingSocket):
            scope[SEND_AT_ONCE] = protocol.send_at_once
        return super().create_application(protocol, scope)


def short_request(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one short, unfragmented frame of ASCII text from a client."""
    size = len(data) - HEAD_BYTES
    if not 0 < size <= LONGEST_SHORT_PAYLOAD or data[0] != WHOLE_TEXT or data[1] != MASKED | size:
        return None
    mask = (data[2:HEAD_BYTES] * (size // 4 + 1))[:size]
    payload = (int.from_bytes(data[HEAD_BYTES:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload if payload.isascii() else None


def text_frame(payload: bytes) -> bytes | None:
    """A server's frame, unless the payload is long."""
    size = len(payload)
    if size <= LONGEST_SHORT_PAYLOAD:
        return struct.pack("!BB", WHOLE_TEXT, size) + payload
    return (
        struct.pack("!BBH", WHOLE_TEXT, HAS_TWO_BYTE_LENGTH, size) + payload if size <= LONGEST_MEDIUM_PAYLOAD else None
    )

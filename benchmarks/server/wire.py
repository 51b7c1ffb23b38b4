"""Taking HTTP messages and websocket frames off the front of what has arrived.

A client library would cost the bots more CPU than the server spends on them, and they share its cores.
"""

import re

from websockets.frames import Frame, Opcode

_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)
_LONGER_SIZES = {126: 2, 127: 8}


def take_message(arrived: bytearray) -> bytes | None:
    """A whole request or response, if there is one."""
    head_end = arrived.find(b"\r\n\r\n") + 4
    if head_end < 4:
        return None
    if length := _LENGTH.search(arrived, 0, head_end):
        end = head_end + int(length[1])
    elif b"chunked" in arrived[:head_end]:
        end = arrived.find(b"\r\n0\r\n\r\n", head_end - 2) + 7
    else:
        end = head_end
    if not head_end <= end <= len(arrived):
        return None
    message = bytes(arrived[:end])
    del arrived[:end]
    return message


def take_frame(arrived: bytearray) -> tuple[int, bytes] | None:
    """The opcode and payload of a whole frame, if there is one."""
    if len(arrived) < 2:
        return None
    opcode, size, mask_at = arrived[0] & 0x0F, arrived[1] & 0x7F, 2
    if size in _LONGER_SIZES:
        mask_at += _LONGER_SIZES[size]
        size = int.from_bytes(arrived[2:mask_at])
    start = mask_at + 4 * (arrived[1] >> 7)
    if len(arrived) < start + size:
        return None
    mask, payload = arrived[mask_at:start], bytes(arrived[start : start + size])
    del arrived[: start + size]
    return opcode, bytes(byte ^ mask[index % 4] for index, byte in enumerate(payload)) if mask else payload


def frame(opcode: Opcode, payload: bytes) -> bytes:
    return Frame(opcode, payload).serialize(mask=True)

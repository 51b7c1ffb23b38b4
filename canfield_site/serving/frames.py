"""A short way for the websocket frames that carry nearly every move. Autobahn, which takes a tenth of a move's CPU time
over them, handles all others."""

WHOLE_TEXT = 0x81
MASKED = 0x80
LONGEST_SHORT_PAYLOAD = 125
HEAD_BYTES = 6


def short_request(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one short, unfragmented frame of ASCII text from a client."""
    size = len(data) - HEAD_BYTES
    if not 0 < size <= LONGEST_SHORT_PAYLOAD or data[0] != WHOLE_TEXT or data[1] != MASKED | size:
        return None
    mask = (data[2:HEAD_BYTES] * (size // 4 + 1))[:size]
    payload = (int.from_bytes(data[HEAD_BYTES:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload if payload.isascii() else None

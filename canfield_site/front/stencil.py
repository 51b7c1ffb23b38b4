"""A text with gaps, whose fixed parts are compressed once."""

import re
import struct
import zlib
from collections.abc import Mapping

_GZIP_HEAD = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
_LAST_BLOCK = b"\x03\x00"


class Stencil:
    def __init__(self, text: bytes, gaps: re.Pattern[bytes]) -> None:
        """Each match of `gaps` becomes a gap, named after the group that matched."""
        matches = list(gaps.finditer(text))
        self.names = [str(match.lastgroup) for match in matches]
        edges = [0, *(edge for match in matches for edge in match.span()), len(text)]
        self._parts = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        self._deflated = [_deflated(part) for part in self._parts]

    def fill(self, values: Mapping[str, bytes]) -> bytes:
        return _interleaved(self._parts, [values[name] for name in self.names])

    def fill_gzipped(self, values: Mapping[str, bytes]) -> bytes:
        """The values are not compressed, so the length tells nothing of the secrets among them."""
        text = self.fill(values)
        blocks = _interleaved(self._deflated, [_stored(values[name]) for name in self.names])
        return _GZIP_HEAD + blocks + _LAST_BLOCK + struct.pack("<II", zlib.crc32(text), len(text))


def _deflated(part: bytes) -> bytes:
    """Blocks that end on a whole byte and refer to nothing before them, so that they can follow any others."""
    compressor = zlib.compressobj(9, wbits=-zlib.MAX_WBITS)
    return compressor.compress(part) + compressor.flush(zlib.Z_FULL_FLUSH)


def _stored(value: bytes) -> bytes:
    return struct.pack("<BHH", 0, len(value), len(value) ^ 0xFFFF) + value


def _interleaved(parts: list[bytes], values: list[bytes]) -> bytes:
    return b"".join(piece for pair in zip(parts, [*values, b""], strict=True) for piece in pair)

"""Python loads this into a server under test, to set its wall clock as an administrator could set the machine's."""

import mmap
import os
import struct
from pathlib import Path

from shifting import shift_clock

_offset = bytes(8)


def follow_environment():
    """A fork calls this again, once it has its own."""
    global _offset
    if clock_file := os.environ.get("TEST_CLOCK_FILE"):
        with Path(clock_file).open("rb") as file:
            _offset = mmap.mmap(file.fileno(), 8, access=mmap.ACCESS_READ)

    # Data that outlives a test must not be timed by this machine's uptime when it is opened again.
    if boot := os.environ.get("TEST_BOOT_ID"):
        Path.read_text = lambda path, *args, read=Path.read_text, **options: (
            boot if path.name == "boot_id" else read(path, *args, **options)
        )

    # At their low priority, a server's searches would starve beside other tests, and the server would give up on them.
    if os.environ.get("TEST_KEEP_PRIORITY"):
        os.nice = lambda _increment, real_nice=os.nice: real_nice(0)


shift_clock(lambda: struct.unpack_from("d", _offset)[0])
follow_environment()

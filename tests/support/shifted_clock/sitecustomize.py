"""Python loads this into a server under test, to set its wall clock as an administrator could set the machine's."""

import mmap
import os
import struct
from pathlib import Path

from shifting import shift_clock

with Path(os.environ["TEST_CLOCK_FILE"]).open("rb") as _file:
    _offset = mmap.mmap(_file.fileno(), 8, access=mmap.ACCESS_READ)

shift_clock(lambda: struct.unpack_from("d", _offset)[0])

# Data that outlives a test must not be timed by this machine's uptime when it is opened again.
if _boot := os.environ.get("TEST_BOOT_ID"):
    Path.read_text = lambda path, *args, read=Path.read_text, **options: (
        _boot if path.name == "boot_id" else read(path, *args, **options)
    )

# At their low priority, a server's searches would starve beside other tests, and the server would give up on them.
if os.environ.get("TEST_KEEP_PRIORITY"):
    os.nice = lambda _increment, real_nice=os.nice: real_nice(0)

"""The server's time. Durations are measured so that setting the system clock back never shortens them."""

import secrets
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple


def _boot_id() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().replace("-", "")[:12]
    except OSError:
        # Without a name for this boot, uptimes can be compared only within the process.
        return secrets.token_hex(6)


BOOT = _boot_id()


def now() -> datetime:
    return datetime.fromtimestamp(time.time(), UTC)


def uptime_ms() -> int:
    return time.monotonic_ns() // 1_000_000


class Instant(NamedTuple):
    """A moment by two clocks: the wall clock, which every machine shares, and the uptime, which nobody can set."""

    at: datetime
    boot: str
    uptime_ms: int


def instant(in_ms: int = 0) -> Instant:
    return Instant(datetime.fromtimestamp(time.time() + in_ms / 1000, UTC), BOOT, uptime_ms() + in_ms)


def ms_since(start: Instant) -> int:
    """By whichever clock has run furthest. Negative for an instant still to come."""
    by_wall = int((time.time() - start.at.timestamp()) * 1000)
    return max(by_wall, uptime_ms() - start.uptime_ms) if start.boot == BOOT else by_wall


class Stopwatch:
    """Reads the time since `start`, and runs on from `at_least_ms` if the wall clock has fallen behind that."""

    __slots__ = ("_start_s", "_uptime_at_start_ms")

    def __init__(self, start: Instant, at_least_ms: int = 0) -> None:
        self._start_s = start.at.timestamp()
        self._uptime_at_start_ms = uptime_ms() - max(ms_since(start), at_least_ms)

    def read(self) -> int:
        return max(int((time.time() - self._start_s) * 1000), uptime_ms() - self._uptime_at_start_ms)

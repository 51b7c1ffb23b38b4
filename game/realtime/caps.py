"""How many sockets each player and address has open, over all workers.

Workers tell each other their counts, so a handshake never waits for Redis, and a vanished worker's counts expire.
"""

import time
from collections import Counter

from django.conf import settings

from game import metrics
from game.realtime import background, bus

TOPIC = "socket-counts"
REPORT_SECONDS = 5
EXPIRY_SECONDS = 3 * REPORT_SECONDS
# Nearly everyone has one or two sockets, and reporting those would cost more than it guards.
FEWEST_REPORTED = 3

_here: Counter[str] = Counter()
_elsewhere: dict[str, tuple[float, dict[str, int]]] = {}


def claim(holder: str, most: int) -> bool:
    """Counts a socket for `holder`, unless it has `most` already."""
    elsewhere = sum(counts.get(holder, 0) for _, counts in _elsewhere.values())
    if settings.CANFIELD_LIMITS and _here[holder] + elsewhere >= most:
        metrics.LIMITS_HIT.labels("sockets").inc()
        return False
    _here[holder] += 1
    if _here[holder] >= FEWEST_REPORTED:
        _report({holder: _here[holder]}, whole=False)
    return True


def release(holder: str) -> None:
    _here[holder] -= 1
    if _here[holder] >= FEWEST_REPORTED - 1:
        _report({holder: _here[holder]}, whole=False)
    if not _here[holder]:
        del _here[holder]


def _report(counts: dict[str, int], *, whole: bool) -> None:
    if settings.REDIS_URL and settings.CANFIELD_LIMITS:
        bus.publish(TOPIC, {"process": bus.PROCESS, "counts": counts, "whole": whole})


@bus.listen(TOPIC)
def _hear(notice: bus.Notice) -> None:
    process = notice["process"]
    if process != bus.PROCESS:
        counts = {} if notice["whole"] or process not in _elsewhere else _elsewhere[process][1]
        counts.update(notice["counts"])
        _elsewhere[process] = (time.monotonic(), counts)


@background.every(REPORT_SECONDS)
async def _report_and_expire() -> None:
    _report({holder: count for holder, count in _here.items() if count >= FEWEST_REPORTED}, whole=True)
    for process, (heard_at, _) in list(_elsewhere.items()):
        if time.monotonic() - heard_at > EXPIRY_SECONDS:
            del _elsewhere[process]

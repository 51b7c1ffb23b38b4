"""Settings that keep the interpreter's own pauses out of the players' replies."""

import asyncio
import gc
import sys

from django.core.signals import request_finished

# Each SQL statement gives up the interpreter lock. By default the writer then waits 5 ms to get it back.
SWITCH_SECONDS = 0.001

# A young collection stops everything for 2 µs for each object that has come since the last one and is still in use.
# Each page leaves cycles, which are collected just after it, when few others have come. Python's own collection would
# come in the middle of a page and take those for lasting ones, so it is kept for when no pages are served.
YOUNG_OBJECTS, YOUNG_OBJECTS_AFTER_A_PAGE = 50_000, 500
NEVER = 1 << 30
# A full collection stops everything for about 70 ms a thousand sockets. Python would make one every few seconds, since
# each reply leaves new long-lived objects in place of old ones. Here it takes real growth.
GROWTH_BEFORE_COLLECTING, CROWD_GROWTH = 1.5, 1.1
LOOK_SECONDS = 10


def collect_seldom() -> None:
    """For a process that starts. Imports and migrations make much that stays, which Python would search repeatedly."""
    gc.set_threshold(YOUNG_OBJECTS)


def tune() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, NEVER, NEVER)
    request_finished.connect(collect_young)


def collect_young(**_: object) -> None:
    if gc.get_count()[0] > YOUNG_OBJECTS_AFTER_A_PAGE:
        gc.collect(0)


async def collect_after_growth() -> None:
    """Not while a crowd is arriving: that growth is no garbage, and the pause would come at the worst moment."""
    least = last = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        blocks = sys.getallocatedblocks()
        if least * GROWTH_BEFORE_COLLECTING < blocks <= last * CROWD_GROWTH:
            gc.collect()
            least = blocks = sys.getallocatedblocks()
        least, last = min(least, blocks), blocks

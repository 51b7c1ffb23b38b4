"""Settings that keep the interpreter's own pauses out of the players' replies."""

import asyncio
import gc
import sys
import time

from game.realtime import background

# Each SQL statement gives up the interpreter lock. By default the writer then waits 5 ms to get it back.
SWITCH_SECONDS = 0.001

YOUNG_OBJECTS = 5000
NEVER = 1 << 30
# A full collection stops everything for about 70 ms a thousand sockets, and by default comes every few seconds.
FULL_COLLECTION_SECONDS = 30
MOST_TIME_COLLECTING = 0.003


def tune() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 1, NEVER)
    background.every(0)(_collect_in_full)


async def _collect_in_full() -> None:
    began_at = time.monotonic()
    gc.collect()
    await asyncio.sleep(max(FULL_COLLECTION_SECONDS, (time.monotonic() - began_at) / MOST_TIME_COLLECTING))

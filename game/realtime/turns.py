"""Lets a thread make a crowd's short statements while the event loop stands still.

SQLite gives up the interpreter lock several times in each statement. Handing that back and forth with a busy loop
costs about as much as the statements themselves.
"""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import connection

# After these the two go on side by side, so neither can hold the other up.
LONGEST_WAIT_SECONDS = 0.05
LONGEST_TURN_SECONDS = 0.03


@contextmanager
def turn_alone(loop: asyncio.AbstractEventLoop, pieces_of_work: int) -> Iterator[None]:
    """One piece is not worth the wait, and while PostgreSQL answers the loop can get on."""
    began, ended = threading.Event(), threading.Event()

    def stand_still() -> None:
        began.set()
        ended.wait(LONGEST_TURN_SECONDS)

    if pieces_of_work > 1 and connection.vendor == "sqlite":
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(stand_still)
            began.wait(LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        ended.set()

"""How long a player has had a deal's cards in sight, over all their tries of it. Nothing here queries the database.

Tries overlap when a guest's games join an account's, and a moment counts once however many tries were on a table.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import accumulate, pairwise
from math import inf
from typing import Protocol


class Timed(Protocol):
    """The fields of a Run that say when its cards were in sight."""

    @property
    def id(self) -> int: ...
    @property
    def restart_of_id(self) -> int | None: ...
    @property
    def started_at(self) -> datetime: ...
    @property
    def start_boot(self) -> str: ...
    @property
    def start_uptime_ms(self) -> int: ...
    @property
    def elapsed_ms(self) -> int: ...
    @property
    def paused_ms(self) -> int: ...
    @property
    def stops_at_ms(self) -> int | None: ...
    @property
    def won_at(self) -> datetime | None: ...
    @property
    def breaks(self) -> list[int]: ...


class Sight:
    """Moments are in milliseconds since the first try began."""

    def __init__(self, tries: Sequence[Timed]) -> None:
        """`tries` are in the order of their ids."""
        starts = accumulate((_ms_between_starts(*pair) for pair in pairwise(tries)), initial=0)
        self.start_of = {attempt.id: start for attempt, start in zip(tries, starts, strict=True)}
        self._spells = sorted(spell for attempt in tries for spell in _spells(attempt, self.start_of[attempt.id]))

    def ms_between(self, begin: int, end: int) -> int:
        total, counted_until = 0, begin
        for shown, hidden in self._spells:
            shown, hidden = max(shown, counted_until), min(hidden, end)
            if hidden > shown:
                total, counted_until = total + int(hidden - shown), int(hidden)
        return total


def _spells(attempt: Timed, start: int) -> Iterator[tuple[float, float]]:
    """From when until when its cards were in sight."""
    clock_stops_at = attempt.elapsed_ms if attempt.won_at else attempt.stops_at_ms
    end = inf if clock_stops_at is None else clock_stops_at + attempt.paused_ms
    edges = [0, *attempt.breaks, inf]
    for shown, hidden in zip(edges[::2], edges[1::2], strict=False):
        yield start + shown, start + min(hidden, end)


def _ms_between_starts(earlier: Timed, later: Timed) -> int:
    """By whichever clock has run furthest, so that setting the system clock back gains nothing."""
    by_wall = (later.started_at - earlier.started_at) // timedelta(milliseconds=1)
    if later.start_boot == earlier.start_boot:
        at_least = later.start_uptime_ms - earlier.start_uptime_ms
    else:
        at_least = [*earlier.breaks, earlier.elapsed_ms][0] if later.restart_of_id == earlier.id else 0
    return max(by_wall, at_least, 0)

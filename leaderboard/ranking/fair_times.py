"""What a player's tries of one daily come to on each board. Nothing here queries the database."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from leaderboard.models import BoardName, Result


class Try(NamedTuple):
    """A run and its result, if it has one. The names are the lookups that read them from a Run."""

    id: int
    deal: str
    restart_of_id: int | None
    started_at: datetime
    start_boot: str
    start_uptime_ms: int
    elapsed_ms: int
    moves: int
    pauses: int
    paused_before_ms: int
    hinted_at: datetime | None
    result__id: int
    result__status: str | None
    result__after_hint: bool | None

    @property
    def is_solved(self) -> bool:
        return self.result__status == Result.Status.ACCEPTED


class Score(NamedTuple):
    """Sorts as the boards do: by time, then by moves, then by who finished first."""

    time_ms: int
    moves: int
    result_id: int
    tries: int
    pauses: int


def scores(tries: Sequence[Try]) -> dict[str, Score]:
    """By board. `tries` are those that were begun on the day itself, in the order of their ids."""
    wins = [win for win in tries if win.is_solved and not win.hinted_at]
    if not wins:
        return {}
    found: dict[str, Score] = {
        BoardName.BEST: min(Score(win.elapsed_ms, win.moves, win.result__id, len(tries), win.pauses) for win in wins)
    }
    first = min(wins, key=lambda win: win.result__id)
    if not first.result__after_hint:
        so_far = tries[: tries.index(first) + 1]
        time_ms = sum(_ms_between_starts(so_far)) + first.elapsed_ms
        found[BoardName.FIRST] = Score(
            time_ms, first.moves, first.result__id, len(so_far), sum(attempt.pauses for attempt in so_far)
        )
    return found


def _ms_between_starts(tries: Sequence[Try]) -> Iterator[int]:
    """By whichever clock has run furthest, so that setting the system clock back gains nothing. Less the pauses."""
    for earlier, later in pairwise(tries):
        by_wall = (later.started_at - earlier.started_at) // timedelta(milliseconds=1)
        is_restart = later.restart_of_id == earlier.id
        paused_ms = later.paused_before_ms if is_restart else 0
        if later.start_boot == earlier.start_boot:
            at_least = later.start_uptime_ms - earlier.start_uptime_ms - paused_ms
        else:
            at_least = earlier.elapsed_ms if is_restart else 0
        yield max(by_wall - paused_ms, at_least, 0)

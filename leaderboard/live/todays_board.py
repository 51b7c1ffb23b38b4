"""Keeps this process's viewers up to date with today's board: one reading and one encoding, however many watch."""

import time
from datetime import date
from typing import Any

from game import days
from game.realtime.bus import Notice
from game.realtime.feed import Throttle, Viewer, fan_out
from game.realtime.services import Services
from game.realtime.socket import encode
from leaderboard.models import BoardName
from leaderboard.ranking import entry_queries
from leaderboard.ranking.board import Board
from leaderboard.signals import BOARDS_CHANGED

# Between two broadcasts. A reading that finds nothing new holds up the next for less long.
GAP_SECONDS = 0.5
READING_GAP_SECONDS = 0.1
# A larger crowd is told less often.
VIEWERS_A_SECOND = 2000
# Catches the turn of the day, an operator's command, and whatever happens while Redis is down.
REREAD_SECONDS = 2
LATEST_FINISHES = 5
RESULTS_SEARCHED = 100

# Pages answer `changed` by fetching their own part of a board. Beyond this many, they are asked to take turns.
PAGES_AT_ONCE = 20
MS_PER_PAGE = 40


class _Changes:
    """Counts changes instead of listing them, so that the newest message makes up for any that were skipped."""

    def __init__(self) -> None:
        self._counts = {"today": 0, "earlier": 0}
        self._unsent = {"today"}
        self._standings = self._message = ""
        self._sent_at = -float("inf")

    def note(self, changed_days: list[str]) -> None:
        today = days.today().isoformat()
        self._unsent.update("today" if day == today else "earlier" for day in changed_days)

    def message(self, today: date, standings: str, pages: int) -> str:
        if standings != self._standings:  # Even if the notice was lost.
            self._standings = standings
            self._unsent.add("today")
        spread_ms = max(pages - PAGES_AT_ONCE, 0) * MS_PER_PAGE
        # While most pages still wait for their turn, another message would tell them nothing.
        if self._unsent and time.monotonic() - self._sent_at >= spread_ms / 2000:
            self._sent_at = time.monotonic()
            while self._unsent:
                self._counts[self._unsent.pop()] += 1
            self._message = encode({"type": "changed", "date": today, **self._counts, "spread_ms": spread_ms})
        return self._message


class TodaysBoard:
    def __init__(self, services: Services) -> None:
        self._read = services.read
        self._throttle = Throttle(READING_GAP_SECONDS, REREAD_SECONDS)
        self._viewers: set[Viewer] = set()
        self._followers: set[Viewer] = set()
        self._changes = _Changes()
        services.bus.listen(BOARDS_CHANGED, self._hear_of_change)
        services.scheduler.every(0, self._refresh)

    def add(self, viewer: Viewer, *, with_changes: bool) -> None:
        self._viewers.add(viewer)
        if with_changes:
            self._followers.add(viewer)
        self._throttle.wake()

    def remove(self, viewer: Viewer) -> None:
        self._viewers.discard(viewer)
        self._followers.discard(viewer)

    def _hear_of_change(self, notice: Notice) -> None:
        self._changes.note(notice["days"])
        self._throttle.wake()

    async def _refresh(self) -> None:
        await self._throttle.wait()
        # Taken before the reading, so that nobody is given a board from before they came.
        viewers = list(self._viewers)
        if not viewers:
            return
        today = days.today()
        standings = encode(await self._read(read_standings, today))
        sent = await fan_out(viewers, "standings", standings)
        sent += await fan_out(self._followers, "changed", self._changes.message(today, standings, len(self._followers)))
        if sent:
            self._throttle.rest(max(GAP_SECONDS, len(viewers) / VIEWERS_A_SECOND))


def read_standings(day: date) -> dict[str, Any]:
    board = Board(day)
    return {
        "type": "standings",
        "date": day.isoformat(),
        "total": board.total,
        "results": [row.as_json() for row in board.rows()],
        "latest": _latest_finishes(day),
    }


def _latest_finishes(day: date) -> list[dict[str, Any]]:
    # Asked for the day's newest, PostgreSQL sorts the whole day until it has statistics on it.
    entries = entry_queries.of_latest_results(count=RESULTS_SEARCHED)
    finishes = [
        {"player": player, "name": name, "time_ms": time_ms}
        for _result, its_day, board, player, name, time_ms in sorted(entries, reverse=True)
        if its_day == day and board == BoardName.BEST
    ]
    return finishes[:LATEST_FINISHES]

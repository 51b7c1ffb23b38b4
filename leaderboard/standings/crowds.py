"""Standings too large to count in a request. A process of its own counts them, and only reads the database."""

import asyncio
import logging
import sys
import time
from contextlib import suppress
from datetime import date

from django.core.files import locks

from game import days
from game.realtime.services import Services
from game.solver.children import child_environment
from leaderboard import limits
from leaderboard.models import BoardName
from leaderboard.standings import files, queries
from leaderboard.standings.activity import Activity
from leaderboard.standings.files import Kept
from leaderboard.standings.periods import Span
from leaderboard.standings.points import DAY_RECORD, Records, Sheet

logger = logging.getLogger(__name__)

REST_SECONDS = 5
# After this long a count begins on no further past season, so that the running ones never wait for a long history.
PAST_SECONDS = 15
STUCK_SECONDS = 600


def load(season: Span) -> Kept | None:
    return files.load(files.of_season(season), Sheet.record_type(season))


def crowded(activity: Activity) -> list[Span]:
    """From half the size at which requests need them, so that a growing season's sheet is ready by then."""
    seasons = (period.span(board) for period in activity.periods() for board in BoardName.values)
    return [season for season in seasons if activity.wins(season) > limits.WINS_COUNTED_AT_ONCE // 2]


def outdated(activity: Activity, today: date) -> list[Span]:
    """The running ones first, and then back in time."""
    stale = [
        season
        for season in crowded(activity)
        if not (kept := load(season)) or kept.stamp != activity.stamp_of_sheet(season, today)
    ]
    return sorted(
        stale, reverse=True, key=lambda season: (min(season.last, today), season.board == BoardName.FIRST, season.first)
    )


def count(today: date) -> None:
    """Renews the outdated sheets. Of their days, it reads only those that have changed."""
    activity, deadline = Activity.read(), time.monotonic() + PAST_SECONDS
    files.folder().mkdir(exist_ok=True)
    for season in outdated(activity, today):
        if season.last < today and time.monotonic() > deadline:
            break
        by_day = {day: _points_of(day, season.board, activity) for day in season.days if day in activity}
        records = Sheet.count(season, by_day, today).records
        files.store(files.of_season(season), Kept(activity.stamp_of_sheet(season, today), records))
    _remove_unused(crowded(activity))


def _points_of(day: date, board: str, activity: Activity) -> Records:
    path, stamp = files.of_day(day, board), activity.stamp([day])
    kept = files.load(path, DAY_RECORD)
    if kept is None or kept.stamp != stamp:
        kept = Kept(stamp, queries.of_site(day, board))
        files.store(path, kept)
    return kept.records


def _remove_unused(seasons: list[Span]) -> None:
    used = {*map(files.of_season, seasons), *(files.of_day(day, one.board) for one in seasons for day in one.days)}
    for path in set(files.folder().glob("*.*")) - used:
        path.unlink(missing_ok=True)


async def keep_counted(services: Services) -> None:
    """The files are this machine's, so its workers take turns by a lock on a file, and not by a lease."""
    if not await services.read(lambda: outdated(Activity.read(), days.today())):
        return
    files.folder().mkdir(exist_ok=True)
    with (files.folder() / "lock").open("w") as lock:
        if locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
            await _count_in_a_process()
            await asyncio.sleep(REST_SECONDS)


async def _count_in_a_process() -> None:
    command = [sys.executable, "-P", "-m", "leaderboard.standings", days.today().isoformat()]
    process = await asyncio.create_subprocess_exec(*command, env=child_environment())
    try:
        async with asyncio.timeout(STUCK_SECONDS):
            if status := await process.wait():
                logger.error("Counting the standings failed with status %d", status)
    finally:
        with suppress(ProcessLookupError):
            process.kill()

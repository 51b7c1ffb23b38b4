"""The job that keeps the site's figures stored: those too large for a request, and those of closed days."""

import asyncio
import time
from datetime import datetime, timedelta
from typing import Any

from game import clock
from game.realtime.services import Services
from leaderboard import day_figures, records
from leaderboard.figures import Figure
from leaderboard.models import StoredFigure
from leaderboard.ranking.activity import DailyActivity
from leaderboard.standings import closing, counting

GAP_SECONDS = 5
# A round leaves the rest of the past to the next after this long, so that today never waits for a long history.
ROUND_SECONDS = 15


def to_keep() -> list[Figure[Any]]:
    """Those that are still running first, and then back in time."""
    activity = DailyActivity.read()
    figures: list[Figure[Any]] = [
        figure for kind in (counting, day_figures, records) for figure in kind.to_keep(activity)
    ]
    return sorted(figures, key=lambda figure: (figure.expires_at is not None, figure.key), reverse=True)


def outdated(figures: list[Figure[Any]]) -> list[Figure[Any]]:
    stored = set(StoredFigure.objects.filter(player=None).values_list("kind", "key", "stamp"))
    return [figure for figure in figures if (figure.kind, figure.key, figure.stamp) not in stored]


async def keep_counted(services: Services) -> datetime:
    next_close = closing.next_close()
    figures = await services.read(to_keep)
    if await services.read(outdated, figures):
        await services.scheduler.with_lease("figures", timedelta(seconds=GAP_SECONDS), lambda: count_round(services))
        # Look again after the gap: some may be left, or the process that has the lease may die.
        return clock.now()
    return min([next_close, *(figure.expires_at for figure in figures if figure.expires_at)])


async def count_round(services: Services) -> None:
    figures, deadline = await services.read(to_keep), time.monotonic() + ROUND_SECONDS
    for figure in await services.read(outdated, figures):
        began_at = time.monotonic()
        await services.write(figure.store, await services.read(figure.count))
        # Counting shares the interpreter with moves, so it rests as long as it has worked.
        await asyncio.sleep(time.monotonic() - began_at)
        if figure.expires_at is None and time.monotonic() > deadline:
            break
    await services.write(_remove_others, figures)


def _remove_others(figures: list[Figure[Any]]) -> None:
    """Standings are kept for a while, and then their period is stored as closed. Other figures keep their rows."""
    standings = StoredFigure.objects.filter(kind=counting.SiteStandings.kind)
    standings.exclude(key__in=[figure.key for figure in figures if isinstance(figure, counting.SiteStandings)]).delete()

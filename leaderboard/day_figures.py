"""How the field fared on a day that has closed. A background job counts it, so that a request reads one row."""

import asyncio
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from itertools import groupby
from statistics import median_low
from typing import Any, NamedTuple

from django.db.models import Q, Sum

from game import days
from game.dailies.targets import challenge_of
from game.realtime.services import Services
from leaderboard.models import ClosedDay, Result, Tally
from leaderboard.models.closed_days import Stop
from leaderboard.ranking import tally
from leaderboard.ranking.board import Board

CHECK_SECONDS = 10
PLAYERS_PER_QUERY = 500
# Counting shares the interpreter with moves.
REST_SECONDS = 0.02
# Ranges of cards home. The base card is home from the start, and 52 is a win.
RANGES = [*(range(least, least + 5) for least in range(1, 46, 5)), range(46, 52)]


class _Try(NamedTuple):
    """The names are the lookups that read them from a Run."""

    player: int
    most_home: int
    reserve_left: int
    elapsed_ms: int
    hinted_at: datetime | None
    result__status: str | None

    @property
    def ranks(self) -> bool:
        return self.result__status == Result.Status.ACCEPTED and not self.hinted_at


class Count:
    """One day's figures, gathered a few players at a time."""

    def __init__(self, day: date) -> None:
        self._day, self._last_player = day, 0
        self._players = self._won_first_try = 0
        self._reserves_by_home: dict[int, list[int]] = defaultdict(list)
        self._best_times: list[int] = []

    def read_on(self) -> bool:
        """False once all players are counted."""
        runs = Board(self._day).runs().filter(player__gt=self._last_player)
        players = list(runs.order_by("player").values_list("player", flat=True).distinct()[:PLAYERS_PER_QUERY])
        if not players:
            return False
        self._last_player = players[-1]
        begun = runs.filter(player__lte=players[-1], first_move_at__lt=days.closes_at(self._day))
        rows = begun.order_by("player", "first_move_at", "pk").values_list(*_Try._fields)
        for _player, tries in groupby(map(_Try._make, rows), lambda one: one.player):
            self._add(list(tries))
        return True

    def result(self, changes: int) -> ClosedDay:
        challenge = challenge_of(self._day)
        medals = Counter(challenge.medal_for(time_ms) for time_ms in self._best_times) if challenge else Counter()
        return ClosedDay(
            day=self._day,
            changes=changes,
            players=self._players,
            won_first_try=self._won_first_try,
            stop_rows=[*map(self._stop, RANGES)],
            median_ms=median_low(self._best_times) if self._best_times else None,
            medals={medal: players for medal, players in medals.items() if medal},
        )

    def _add(self, tries: list[_Try]) -> None:
        self._players += 1
        self._won_first_try += tries[0].ranks
        self._reserves_by_home[tries[0].most_home].append(tries[0].reserve_left)
        if times := [one.elapsed_ms for one in tries if one.ranks]:
            self._best_times.append(min(times))

    def _stop(self, homes: range) -> Stop:
        reserves = [left for home in homes for left in self._reserves_by_home[home]]
        return Stop(homes[0], homes[-1], len(reserves), median_low(reserves) if reserves else None)


def of_day(day: date) -> ClosedDay | None:
    """None until the day has closed and is counted, and if nobody played."""
    return ClosedDay.objects.filter(day=day, players__gt=0).first() if days.is_closed(day) else None


def as_json(field: ClosedDay) -> dict[str, Any]:
    return {
        "players": field.players,
        "won_first_try": field.won_first_try,
        "first_try_percent": field.first_try_percent,
        "stops": [stop._asdict() for stop in field.stops],
        "most_stuck": field.most_stuck and field.most_stuck._asdict(),
    }


def outdated() -> list[tuple[date, int]]:
    """The closed days to count, the latest first, each with its tally of changes. A ban or a merge raises that."""
    tallies = Tally.objects.filter(counter__in=[tally.STARTED, tally.CHANGES]).values_list("day")
    changes = tallies.annotate(changes=Sum("change", filter=Q(counter=tally.CHANGES), default=0))
    stale = set(changes) - set(ClosedDay.objects.values_list("day", "changes"))
    return sorted(((day, count) for day, count in stale if days.is_closed(day)), reverse=True)


async def keep_counted(services: Services) -> None:
    if await services.read(outdated):
        await services.scheduler.with_lease("closed-days", timedelta(seconds=CHECK_SECONDS), lambda: count(services))


async def count(services: Services) -> None:
    for day, changes in await services.read(outdated):
        counting = Count(day)
        while await services.read(counting.read_on):  # noqa: ASYNC110
            await asyncio.sleep(REST_SECONDS)
        await services.write((await services.read(counting.result, changes)).save)

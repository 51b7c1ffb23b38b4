"""A player's streak of days played. A long history is stored, and a request adds only the last days."""

from contextlib import suppress
from datetime import date, tzinfo
from typing import Any, NamedTuple

import msgspec
from django.db import transaction

from game import clock, days
from game.models import Player
from game.realtime.database import OUTAGES
from leaderboard import limits
from leaderboard.figures import Figure
from leaderboard.models import PlayedDay, Result, StoredFigure
from leaderboard.ranking import result_queries
from leaderboard.statistics import queries
from leaderboard.streaks import ONE_DAY, Chain, DailyWin, Streak

# The stored part moves up once in so many days, and not on the same day for everyone.
DAYS_BETWEEN_COUNTS = 14

Rows = list[tuple[Any, ...]]


class EarlierChain(NamedTuple):
    stamp: str
    chain: Chain
    # Some of its days have no own day yet, which the next request with a zone will give them.
    awaits_zone: bool


class EarlierStreak(Figure[EarlierChain]):
    """Of the days before one. Its value repeats its stamp, since only that column comes with the later days."""

    kind, value_type = "streak", EarlierChain

    def __init__(self, player: Player, before: date, state: int, zone: tzinfo | None, rows: Rows) -> None:
        """`rows` are its moments, if they have been read."""
        super().__init__(str(player.pk), f"{before} {state}", is_large=False, player=player)
        self._player_id, self._before, self._zone, self._rows = player.pk, before, zone, rows

    def count(self) -> EarlierChain:
        """Unlike other figures it also writes, as `_marks` does."""
        marks = _marks(self._rows or queries.moments_before(self._player_id, self._before), self._zone)
        return EarlierChain(self.stamp, Chain().plus(marks), not all(mark.own_day for mark in marks))

    def chain(self, stored: object) -> Chain:
        earlier = msgspec.convert(stored, EarlierChain) if stored else None
        if earlier is None or earlier.stamp != self.stamp or (self._zone and earlier.awaits_zone):
            earlier = self.count()
            if stored or len(self._rows) > limits.TRIES_COUNTED_EACH_TIME:
                self.try_to_store(earlier)
        return earlier.chain


def streak_of(player: Player, zone: tzinfo | None) -> Streak:
    """A win marks its own moment too, since it may fall on another of the player's own days."""
    now, today = clock.now(), days.today()
    # Yesterday can still be won.
    first = today - ONE_DAY * (1 + (today.toordinal() + player.pk) % DAYS_BETWEEN_COUNTS)
    deals = (str(first + ONE_DAY * later) for later in range(DAYS_BETWEEN_COUNTS + 1))
    earlier, later, state, stored = [], [], 0, None
    for row in queries.moments_from(player.pk, first, str(player.pk), *deals, kind=EarlierStreak.kind):
        at, day = row[:2]
        if at is None:
            state, stored = row[-2:]
        elif day < first:
            earlier.append(row)
        else:
            later.append(row)
    chain = EarlierStreak(player, first, state, zone, earlier).chain(stored) if state else Chain()
    return chain.plus(_marks(later, zone)).streak(DailyWin(now, today, now.astimezone(zone).date() if zone else None))


def forget(player: Player) -> None:
    """For a merge, which can add a win to a day that the player had played. The stamp does not show that."""
    StoredFigure.objects.filter(kind=EarlierStreak.kind, key=str(player.pk)).delete()


def _marks(rows: Rows, zone: tzinfo | None) -> list[DailyWin]:
    marks = []
    noted: dict[bool, list[tuple[int, date]]] = {True: [], False: []}
    for at, day, own_day, is_win, pk, _stored in rows:
        if zone and not own_day:
            own_day = at.astimezone(zone).date()
            noted[is_win].append((pk, own_day))
        marks.append(DailyWin(at, day, own_day))
    # A page asks for its result soon after playing, so this is the zone where the player was.
    if any(noted.values()):
        with suppress(*OUTAGES), transaction.atomic():
            result_queries.set_column(Result, "own_day", noted[True])
            result_queries.set_column(PlayedDay, "own_day", noted[False])
    return marks

"""The daily streak, by the player's own calendar as well as the site's.

A page tells its time zone in a cookie. Each win keeps the day that it was there, so travelling changes no past day.
"""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta, tzinfo
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest

from game import clock, days
from game.models import Player
from leaderboard.models import Result
from leaderboard.ranking import result_queries

ZONE_COOKIE = "canfield_zone"
ONE_DAY = timedelta(days=1)
OFFSETS_ON_EARTH = [timedelta(hours=hours) for hours in range(-12, 15)]

_zone_names = cache(available_timezones)


class Streak(NamedTuple):
    current: int
    longest: int


class Win(NamedTuple):
    at: datetime
    deal_day: date
    own_day: date | None


def zone_of(request: HttpRequest) -> tzinfo | None:
    name = unquote(request.COOKIES.get(ZONE_COOKIE, ""))
    return ZoneInfo(name) if name and name in _zone_names() else None


def note_own_days(player: Player | None, zone: tzinfo | None) -> None:
    """For the wins that have none yet. A page asks for its result as soon as it has won."""
    if player and zone:
        unknown = Result.objects.filter(run__player=player, own_day=None).values_list("pk", "run__won_at")
        noted = [Result(pk=pk, own_day=won_at.astimezone(zone).date()) for pk, won_at in unknown if won_at]
        Result.objects.bulk_update(noted, ["own_day"], batch_size=200)


def streak_of(player: Player | None, zone: tzinfo | None) -> Streak:
    now = clock.now()
    rows = result_queries.wins_in_time(player.pk) if player else []
    wins = (
        Win(at, day, own_day or (at.astimezone(zone).date() if zone else None))
        for at, day, own_day, status in rows
        if status != Result.Status.HIDDEN
    )
    return count(wins, Win(now, days.today(), now.astimezone(zone).date() if zone else None))


def count(wins: Iterable[Win], now: Win) -> Streak:
    """A streak stands until a whole day is missed by both calendars, and is as long as the one with more days in it."""
    chains = list(_chains(wins))
    lengths = [
        max(len({win.deal_day for win in chain}), len({win.own_day for win in chain} - {None})) for chain in chains
    ]
    return Streak(lengths[-1] if chains and _follows(chains[-1][-1], now) else 0, max(lengths, default=0))


def _chains(wins: Iterable[Win]) -> Iterator[list[Win]]:
    chain: list[Win] = []
    for win in sorted(wins, key=lambda win: (win.deal_day, win.at)):
        if chain and not _follows(chain[-1], win):
            yield chain
            chain = []
        chain.append(win)
    if chain:
        yield chain


def _follows(last: Win, win: Win) -> bool:
    if win.deal_day - last.deal_day <= ONE_DAY:
        return True
    if win.own_day and last.own_day:
        return win.own_day - last.own_day <= ONE_DAY
    # Someone whose zone is not known may be anywhere.
    return any((win.at + offset).date() - (last.at + offset).date() <= ONE_DAY for offset in OFFSETS_ON_EARTH)

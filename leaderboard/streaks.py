"""The daily streak, by the player's own calendar as well as the site's.

A page tells its time zone in a cookie. Each win keeps the day that it was there, so travelling changes no past day.
"""

from collections.abc import Iterable
from datetime import date, datetime, timedelta, tzinfo
from functools import cache, reduce
from typing import NamedTuple
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest

ZONE_COOKIE = "canfield_zone"
ONE_DAY = timedelta(days=1)
# No player's own day lies this far before the day of the deal that they win.
FURTHEST_BEHIND = timedelta(days=3)
OFFSETS_ON_EARTH = [timedelta(hours=hours) for hours in range(-12, 15)]

_zone_names = cache(available_timezones)


class Streak(NamedTuple):
    current: int
    longest: int


class DailyWin(NamedTuple):
    at: datetime
    deal_day: date
    own_day: date | None

    @property
    def order(self) -> tuple[date, datetime]:
        return self.deal_day, self.at


class Chain(NamedTuple):
    """The latest wins with no day missed between them, and the length of the longest such chain.

    A streak stands until a whole day is missed by both calendars, and is as long as the one with more days in it.
    """

    last: DailyWin | None = None
    deal_days: int = 0
    own_days: int = 0
    # Those that a later win could fall on again.
    latest_own_days: frozenset[date] = frozenset()
    longest: int = 0

    def extended(self, wins: Iterable[DailyWin]) -> "Chain":
        """None of the wins may come before `last`."""
        return reduce(Chain._then, sorted(wins, key=lambda win: win.order), self)

    def streak(self, now: DailyWin) -> Streak:
        stands = self.last is not None and _follows(self.last, now)
        return Streak(max(self.deal_days, self.own_days) if stands else 0, self.longest)

    def _then(self, win: DailyWin) -> "Chain":
        chain = self if self.last and _follows(self.last, win) else Chain()
        deal_days = chain.deal_days + (chain.last is None or chain.last.deal_day != win.deal_day)
        own_days = chain.own_days + (win.own_day is not None and win.own_day not in chain.latest_own_days)
        latest = (day for day in (*chain.latest_own_days, win.own_day) if day and win.deal_day - day < FURTHEST_BEHIND)
        return Chain(win, deal_days, own_days, frozenset(latest), max(self.longest, deal_days, own_days))


def zone_of(request: HttpRequest) -> tzinfo | None:
    name = unquote(request.COOKIES.get(ZONE_COOKIE, ""))
    return ZoneInfo(name) if name and name in _zone_names() else None


def _follows(last: DailyWin, win: DailyWin) -> bool:
    if win.deal_day - last.deal_day <= ONE_DAY:
        return True
    if win.own_day and last.own_day:
        return win.own_day - last.own_day <= ONE_DAY
    # Someone whose zone is not known may be anywhere.
    return any((win.at + offset).date() - (last.at + offset).date() <= ONE_DAY for offset in OFFSETS_ON_EARTH)

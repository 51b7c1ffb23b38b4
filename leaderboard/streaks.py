"""The daily streak, by the player's own calendar as well as the site's.

A page tells its time zone in a cookie. Each win keeps the day that it was there, so travelling changes no past day.
"""

from collections.abc import Iterable
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.http import HttpRequest

from game.zone_names import known_zones

ZONE_COOKIE = "canfield_zone"
ONE_DAY = timedelta(days=1)
OFFSETS_ON_EARTH = [timedelta(hours=hours) for hours in range(-12, 15)]
# A traveller can come back to a date, but only to one of the last few.
OWN_DAYS_THAT_MAY_RECUR = 4


class Streak(NamedTuple):
    current: int
    longest: int


class DailyWin(NamedTuple):
    at: datetime
    deal_day: date
    own_day: date | None


class Chain(NamedTuple):
    """What some wins have come to, so that later ones can be added without reading them again."""

    last: DailyWin | None = None
    longest: int = 0
    # Of the streak that ends with the last win.
    deal_days: int = 0
    own_days: int = 0
    latest_own_days: tuple[date, ...] = ()

    def plus(self, wins: Iterable[DailyWin]) -> "Chain":
        """A streak is as long as the calendar with more days in it."""
        last, longest, deal_days, own_days, latest = self
        for win in sorted(wins, key=lambda win: (win.deal_day, win.at)):
            if last is None or not _follows(last, win):
                deal_days, own_days, latest = 1, 0, ()
            elif win.deal_day != last.deal_day:
                deal_days += 1
            if win.own_day and win.own_day not in latest:
                own_days, latest = own_days + 1, (win.own_day, *latest[:OWN_DAYS_THAT_MAY_RECUR])
            last, longest = win, max(longest, deal_days, own_days)
        return Chain(last, longest, deal_days, own_days, latest)

    def streak(self, now: DailyWin) -> Streak:
        """It stands until a whole day is missed by both calendars."""
        return Streak(max(self.deal_days, self.own_days) if self.last and _follows(self.last, now) else 0, self.longest)


def zone_of(request: HttpRequest) -> tzinfo | None:
    name = unquote(request.COOKIES.get(ZONE_COOKIE, ""))
    return ZoneInfo(name) if name and name in known_zones() else None


def _follows(last: DailyWin, win: DailyWin) -> bool:
    if win.deal_day - last.deal_day <= ONE_DAY:
        return True
    if win.own_day and last.own_day:
        return win.own_day - last.own_day <= ONE_DAY
    # Someone whose zone is not known may be anywhere.
    return any((win.at + offset).date() - (last.at + offset).date() <= ONE_DAY for offset in OFFSETS_ON_EARTH)

"""The daily streak, by the player's own calendar as well as the site's.

A page tells its time zone in a cookie. Each win keeps the day that it was there, so travelling changes no past day.
"""

from collections.abc import Iterable
from datetime import date, datetime, timedelta, tzinfo
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest

ZONE_COOKIE = "canfield_zone"
ONE_DAY = timedelta(days=1)
OFFSETS_ON_EARTH = [timedelta(hours=hours) for hours in range(-12, 15)]

_zone_names = cache(available_timezones)


class Streak(NamedTuple):
    current: int
    longest: int


class DailyWin(NamedTuple):
    at: datetime
    deal_day: date
    own_day: date | None


def streak_of(wins: Iterable[DailyWin], now: DailyWin) -> Streak:
    """A streak stands until a whole day is missed by both calendars, and is as long as the one with more days in it."""
    last, longest = None, 0
    deal_days: set[date] = set()
    own_days: set[date] = set()
    for win in sorted(wins, key=lambda win: (win.deal_day, win.at)):
        if last and not _follows(last, win):
            deal_days, own_days = set(), set()
        deal_days.add(win.deal_day)
        if win.own_day:
            own_days.add(win.own_day)
        last, longest = win, max(longest, len(deal_days), len(own_days))
    return Streak(max(len(deal_days), len(own_days)) if last and _follows(last, now) else 0, longest)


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

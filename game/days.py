"""The game's calendar, in the site's time zone. A day is 23 or 25 hours long when the clocks change."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from game import clock

FIRST_DAY = date(2000, 1, 1)
CLOSING_TIME = timedelta(minutes=30)
# After a change to a zone far to the east, days are this long until they have caught up with its midnights.
SHORTEST_DAY = timedelta(hours=12)
DAYS_REMEMBERED = 64
_ONE_DAY = timedelta(days=1)


class Era(NamedTuple):
    """The days in one zone. The first begins when the day before it ends, so there is no gap and no overlap."""

    first_day: date
    starts_at: datetime
    zone: ZoneInfo


class Calendar:
    def __init__(self, zones: Sequence[tuple[date, str]]) -> None:
        """Each zone with its first day, in order. The first zone also holds for all days before."""
        self.ends_at = lru_cache(DAYS_REMEMBERED)(self._ends_at)
        self.eras = [Era(date.min, datetime.min.replace(tzinfo=UTC), ZoneInfo(zones[0][1]))]
        for first_day, name in zones[1:]:
            self.eras.append(Era(first_day, self._ends_at(first_day - _ONE_DAY), ZoneInfo(name)))

    def era_at(self, moment: datetime) -> Era:
        return next(era for era in reversed(self.eras) if era.starts_at <= moment)

    def day_of(self, moment: datetime) -> date:
        first_day, starts_at, zone = self.era_at(moment)
        day = moment.astimezone(zone).date()
        if first_day == date.min:
            return day
        return first_day + _ONE_DAY * max(min((day - first_day).days, (moment - starts_at) // SHORTEST_DAY), 0)

    def _ends_at(self, day: date) -> datetime:
        first_day, starts_at, zone = next(era for era in reversed(self.eras) if era.first_day <= day)
        midnight = datetime.combine(day + _ONE_DAY, time(), zone).astimezone(UTC)
        return max(midnight, starts_at + SHORTEST_DAY * ((day - first_day).days + 1))


class Memory:
    """Holds the stored calendar, so that no move needs a query for it. The wiring says how to read it."""

    read: Callable[[], Calendar]
    known: Calendar | None = None


memory = Memory()


def calendar() -> Calendar:
    memory.known = known = memory.known or memory.read()
    return known


def zone() -> ZoneInfo:
    """Today's."""
    return calendar().era_at(clock.now()).zone


def day_of(moment: datetime) -> date:
    return calendar().day_of(moment)


def today() -> date:
    return day_of(clock.now())


def ends_at(day: date) -> datetime:
    return calendar().ends_at(day)


def closes_at(day: date) -> datetime:
    """When the last run can be won, and the day's cards stop being secret."""
    return ends_at(day) + CLOSING_TIME


def earliest_open() -> date:
    """The next day to close."""
    return day_of(clock.now() - CLOSING_TIME)


def is_closed(day: date) -> bool:
    return clock.now() >= closes_at(day)


def in_time(day: date, started_at: datetime, won_at: datetime) -> bool:
    """Whether a run with these times can rank on that day's boards."""
    return started_at < ends_at(day) and won_at < closes_at(day)

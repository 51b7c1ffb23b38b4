"""The game's calendar, in CANFIELD_TIME_ZONE. A day is 23 or 25 hours long when the clocks change."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils.timezone import get_default_timezone

from game import clock

FIRST_DAY = date(2000, 1, 1)
CLOSING_TIME = timedelta(minutes=30)


def day_of(moment: datetime) -> date:
    return moment.astimezone(get_default_timezone()).date()


def today() -> date:
    return day_of(clock.now())


def ends_at(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), get_default_timezone()).astimezone(UTC)


def closes_at(day: date) -> datetime:
    """When the last run can be won, and the day's cards stop being secret."""
    return ends_at(day) + CLOSING_TIME


def is_closed(day: date) -> bool:
    return clock.now() >= closes_at(day)


def in_time(day: date, started_at: datetime, won_at: datetime) -> bool:
    """Whether a run with these times can rank on that day's boards."""
    return started_at < ends_at(day) and won_at < closes_at(day)

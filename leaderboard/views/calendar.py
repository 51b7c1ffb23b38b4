"""The month in which the leaderboard page picks a day."""

from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from game import days


class Month(NamedTuple):
    first: date
    # Monday to Sunday, with None for the days of other months.
    weeks: list[list[date | None]]
    # A day to go to in each neighbouring month, if that has deals.
    earlier: date | None
    later: date | None


def month_of(day: date) -> Month:
    first = day.replace(day=1)
    weeks = Calendar().monthdatescalendar(day.year, day.month)
    return Month(
        first,
        [[other if other.month == day.month else None for other in week] for week in weeks],
        playable(first - timedelta(days=1)),
        playable((first + timedelta(days=31)).replace(day=1)),
    )


def playable(day: date) -> date | None:
    return day if days.FIRST_DAY <= day <= days.today() else None

"""How much each day holds and whether it has changed, from the tally and without reading any board."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple, Self

from leaderboard.ranking import entry_queries


class ActivityTotals(NamedTuple):
    started: int = 0
    # At most one for each player and day.
    solved: int = 0
    # It only ever goes up.
    changes: int = 0
    # Of all who are on no board. It follows each move, which `changes` does not.
    cards_home: int = 0

    @property
    def size(self) -> int:
        """At least the number of results."""
        return max(self.started, self.solved)


class DailyActivity(dict[date, ActivityTotals]):
    """The days on which anyone has played, or once had."""

    @classmethod
    def read(cls, of_days: Iterable[date] | None = None) -> Self:
        """Of all days, if none are given."""
        if of_days is None:
            return cls(
                {day: ActivityTotals(*counts) for day, *counts in entry_queries.totals_between(date.min, date.max)}
            )
        asked = set(of_days)
        rows = entry_queries.totals_between(min(asked), max(asked)) if asked else []
        return cls({day: ActivityTotals(*counts) for day, *counts in rows if day in asked})

    def __missing__(self, _day: date) -> ActivityTotals:
        return ActivityTotals()

    def over(self, of_days: Iterable[date]) -> ActivityTotals:
        return ActivityTotals(*map(sum, zip(*(self[day] for day in of_days), strict=True)))

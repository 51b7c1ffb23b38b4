"""How much a season holds and whether it has changed, from the tallies and without reading any board."""

import hashlib
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple, Self

from django.db.models import Q, Sum

from leaderboard.models import Tally
from leaderboard.ranking import tally
from leaderboard.standings.periods import KINDS, Period, Span

# Raise it when the rules for points or the layout of a sheet change, so that a crowd's files are counted again.
EDITION = 1


class Day(NamedTuple):
    solved: int
    changes: int


class Activity(dict[date, Day]):
    """The days on which anyone has won, or once had."""

    @classmethod
    def read(cls, of_days: Iterable[date] | None = None) -> Self:
        """Of all days, if none are given."""
        counters = (tally.SOLVED, tally.CHANGES)
        tallies = Tally.objects.all() if of_days is None else Tally.objects.filter(day__in=of_days)
        rows = tallies.filter(counter__in=counters).values_list("day")
        sums = {f"sum_{name}": Sum("change", filter=Q(counter=name), default=0) for name in counters}
        return cls({day: Day(*counts) for day, *counts in rows.annotate(**sums)})

    def periods(self) -> set[Period]:
        return {Period.around(day, kind) for day in self for kind in KINDS}

    def wins(self, season: Span) -> int:
        """At most one for each player and day."""
        return sum(self[day].solved for day in season.days if day in self)

    def changes(self, first: date, last: date) -> int:
        """It only ever goes up."""
        return sum(counts.changes for day, counts in self.items() if first <= day <= last)

    def stamp(self, of_days: list[date], *also: object) -> str:
        """The same for as long as these days' points are. Read it before them."""
        state = [(day.toordinal(), *self[day]) for day in of_days if day in self]
        return hashlib.sha256(repr((EDITION, state, also)).encode()).hexdigest()

    def stamp_of_sheet(self, season: Span, today: date) -> str:
        """A running season's movements change with the day."""
        return self.stamp(season.days, today <= season.last and today.toordinal())

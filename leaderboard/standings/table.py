"""Reading standings: the points of a span of days, with the players' names."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple, Self

from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from game import days
from game.models import Player
from game.queries.batches import padded
from game.refusals import Unavailable
from leaderboard import models
from leaderboard.models import ClosedPeriod, Group
from leaderboard.ranking import past_queries
from leaderboard.ranking.activity import DailyActivity
from leaderboard.ranking.board import PAGE_ROWS
from leaderboard.ranking.past_days import Placings
from leaderboard.standings import counting
from leaderboard.standings.periods import Period, Span
from leaderboard.standings.points import Sheet, SheetLine


class BeingCounted(Unavailable):
    message = _("These standings are being counted. Try again in a minute.")


class PointsRow(NamedTuple):
    rank: int
    name: str
    player_id: int
    points: int
    # Every day with points, and those among them that are not of the player's best.
    days: dict[date, int]
    dropped: frozenset[date]
    # Places gained since yesterday. None if the player had no place then, or today is not in the span.
    movement: int | None

    def as_json(self) -> dict[str, Any]:
        return {
            "rank": self.rank,
            "name": self.name,
            "player": self.player_id,
            "points": self.points,
            "days": {day.isoformat(): points for day, points in self.days.items()},
            "dropped": sorted(self.dropped),
            "movement": self.movement,
        }


@dataclass(frozen=True)
class PointsTable:
    """One reading of the standings: make a new one to see what has changed since.

    A group's has its `members`, each under the name given for their id.
    """

    span: Span
    group: Group | None = None
    members: Mapping[int, str] | None = None
    stored: ClosedPeriod | None = None
    # Today's in the group, if the page has read them anyway.
    known: Placings | None = None

    @classmethod
    def of_period(cls, period: Period, board: str, group: Group | None = None) -> Self:
        return cls._of(period.span(board), group, name=str(period), board=board, season=None)

    @classmethod
    def of_season(cls, season: models.Season) -> Self:
        return cls._of(Span.set_as(season), season.group, season=season)

    @classmethod
    def _of(cls, span: Span, group: Group | None, **which: object) -> Self:
        if span.last < days.today():
            for stored in ClosedPeriod.objects.filter(group=group, **which).select_related("season")[:1]:
                return cls(Span.stored_as(stored), group, stored.member_names(), stored)
        return cls(span.as_scored(), group, group.member_names(span.last) if group else None)

    @cached_property
    def sheet(self) -> Sheet:
        """Exact, unless it is of the whole site and large. Raises BeingCounted."""
        span, stored = self.span, self.stored
        activity = DailyActivity.read(span.days) if stored or not self.group else DailyActivity()
        of_site = counting.SiteStandings(span, activity)
        may_lag = self.members is None and of_site.is_large
        if stored and stored.points is not None and (may_lag or stored.changes == activity.over(span.days).changes):
            return Sheet.from_bytes(span, stored.points)
        if self.group:
            return counting.among(self.group, self.members or {}, span, self.known)
        if (records := of_site.latest()) is None:
            raise BeingCounted
        return Sheet.from_bytes(span, records)

    @property
    def total(self) -> int:
        """The players with points."""
        return len(self.sheet)

    @cached_property
    def days_begun(self) -> list[date]:
        today = days.today()
        return [day for day in self.span.scored_days if day <= today]

    @cached_property
    def provisional_days(self) -> list[date]:
        """Those whose boards are still open: today, and for a short while yesterday."""
        return [day for day in self.days_begun[-2:] if not days.is_closed(day)]

    @cached_property
    def champions(self) -> list[PointsRow]:
        """Whoever shares the first place, once it is final."""
        return self.rows(count=len(self.sheet.leaders())) if self.span.is_final else []

    def rows(self, skip: int = 0, count: int = PAGE_ROWS) -> list[PointsRow]:
        return self._named(self.sheet.lines(skip, count))

    def row_of(self, player: Player | None) -> PointsRow | None:
        line = self.sheet.line_of(player.pk) if player else None
        return next(iter(self._named([line])), None) if line else None

    def names_in(self, lines: list[SheetLine]) -> Mapping[int, str]:
        """A large sheet may still hold someone who was just banned or deleted. They are left out."""
        if self.members is None:
            return dict(past_queries.names_of(*padded([line.player for line in lines])))
        return self.members

    def _named(self, lines: list[SheetLine]) -> list[PointsRow]:
        names, span_days = self.names_in(lines), self.span.days
        return [self._row(line, names[line.player], span_days) for line in lines if line.player in names]

    def _row(self, line: SheetLine, name: str, span_days: list[date]) -> PointsRow:
        scored = {day: points for day, points in zip(span_days, line.by_day, strict=True) if points}
        # Of equal days the later is dropped, since it added nothing.
        dropped = sorted(scored, key=scored.__getitem__, reverse=True)[self.span.best_days :]
        movement = line.rank_before - line.rank if line.rank_before else None
        return PointsRow(line.rank, name, line.player, line.points, scored, frozenset(dropped), movement)

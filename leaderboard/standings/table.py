"""Reading standings: a season's points, with the players' names."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.utils.translation import gettext_lazy as _

from game import days
from game.models import Player
from game.refusals import Unavailable
from leaderboard import limits, models
from leaderboard.models import ClosedPeriod, Group
from leaderboard.ranking.board import PAGE_ROWS
from leaderboard.standings import crowds, queries
from leaderboard.standings.activity import Activity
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
    # Places gained since yesterday. None if the player had no place then, or today is not in the season.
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

    With `members`, those players are ranked among themselves, each under the name given for their id.
    """

    span: Span
    members: Mapping[int, str] | None = None
    stored: ClosedPeriod | None = None

    @classmethod
    def of_period(cls, period: Period, board: str, group: Group | None = None) -> Self:
        return cls._of(period.span(board), group, name=str(period), board=board, season=None)

    @classmethod
    def of_season(cls, season: models.Season) -> Self:
        return cls._of(Span.set_as(season), season.group, season=season)

    @classmethod
    def _of(cls, span: Span, group: Group | None, **which: object) -> Self:
        if span.last < days.today() and (stored := ClosedPeriod.objects.filter(group=group, **which).first()):
            return cls(Span.stored_as(stored), stored.member_names(), stored)
        return cls(span, group.member_names(span.last) if group else None)

    @cached_property
    def sheet(self) -> Sheet:
        """Current, unless it is of a crowd, whose weeks and months alone are kept. Raises BeingCounted."""
        season, stored = self.span, self.stored
        if stored and stored.points is not None:
            if self._is_of_a_crowd() or stored.changes == self._activity.changes(season.first, season.last):
                return Sheet.from_bytes(season, stored.points)
        elif self._is_of_a_crowd():
            kept = crowds.load(season)
            if kept is None:
                raise BeingCounted
            return Sheet(kept.records)
        return Sheet.count(season, queries.of_span(season, self.members), days.today())

    @property
    def total(self) -> int:
        """The players with points."""
        return len(self.sheet)

    @cached_property
    def days_begun(self) -> list[date]:
        today = days.today()
        return [day for day in self.span.days if day <= today]

    @cached_property
    def provisional_days(self) -> list[date]:
        """Those whose boards are still open: today, and for a short while yesterday."""
        return [day for day in self.days_begun[-2:] if not days.is_closed(day)]

    def rows(self, skip: int = 0, count: int = PAGE_ROWS) -> list[PointsRow]:
        return self.named(self.sheet.lines(skip, count))

    def row_of(self, player: Player | None) -> PointsRow | None:
        line = self.sheet.line_of(player.pk) if player else None
        return next(iter(self.named([line])), None) if line else None

    def named(self, lines: list[SheetLine]) -> list[PointsRow]:
        """A crowd's sheet may still hold someone who was just banned or deleted. They are left out."""
        names = self.members
        if names is None:
            players = Player.objects.filter(pk__in=[line.player for line in lines], banned=False)
            names = dict(players.values_list("pk", "name"))
        span_days = self.span.days
        return [self._row(line, names[line.player], span_days) for line in lines if line.player in names]

    @cached_property
    def _activity(self) -> Activity:
        return Activity.read(self.span.days)

    def _is_of_a_crowd(self) -> bool:
        return self.members is None and self._activity.wins(self.span) > limits.WINS_COUNTED_AT_ONCE

    def _row(self, line: SheetLine, name: str, span_days: list[date]) -> PointsRow:
        scored = {day: points for day, points in zip(span_days, line.by_day, strict=True) if points}
        # Of equal days the later is dropped, since it added nothing.
        dropped = sorted(scored, key=scored.__getitem__, reverse=True)[self.span.best_days :]
        movement = line.rank_before - line.rank if line.rank_before else None
        return PointsRow(line.rank, name, line.player, line.points, scored, frozenset(dropped), movement)

"""What a day's win has done for its player's week."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from game.models import Player
from leaderboard.models import BoardName
from leaderboard.ranking.board import Board
from leaderboard.standings import points
from leaderboard.standings.periods import Period
from leaderboard.standings.table import BeingCounted, PointsRow, PointsTable


class Week(NamedTuple):
    points: int
    rank: int
    total: int
    day_counts: bool
    # The nearest with more points.
    ahead: PointsRow | None

    @property
    def gap(self) -> int:
        return self.ahead.points - self.points if self.ahead else 0


class WinPoints(NamedTuple):
    period: Period
    day_points: int
    # The run that gave them. None for a win with a hint.
    run_key: str | None
    week: Week | None


def points_of_win(player: Player, day: date) -> WinPoints:
    """For a player who has an accepted win of that day, and is not banned."""
    board, period, week = Board(day, BoardName.FIRST), Period.around(day, "week"), None
    row = board.row_of(player)
    day_points = points.for_rank(row.rank, board.total) if row else points.WITH_A_HINT
    with suppress(BeingCounted):
        week = _week(PointsTable(period.span()), player, day, day_points)
    return WinPoints(period, day_points, row.run_key if row else None, week)


def _week(table: PointsTable, player: Player, day: date, day_points: int) -> Week:
    """A large sheet lacks the win that was just made, so the day's points are put in here."""
    counted, best_days = table.row_of(player), table.span.best_days
    others = sorted((got for other, got in (counted.days if counted else {}).items() if other != day), reverse=True)
    total = sum(sorted([day_points, *others], reverse=True)[:best_days])
    above = table.sheet.count_above(total)
    ahead = [row for row in table.rows(max(above - 2, 0), min(above, 2)) if row.player_id != player.pk]
    rank = above + 1 - bool(counted and counted.points > total)
    return Week(total, rank, table.total + (not counted), total > sum(others[:best_days]), ahead[-1] if ahead else None)

"""What a day has come to for one player, and who won it: on the site, or in a group."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from game.models import Player
from leaderboard.models import BoardName, Group
from leaderboard.ranking import entry_queries
from leaderboard.ranking.board import Board, Row
from leaderboard.ranking.entry_queries import OwnDay
from leaderboard.standings import points


class DayResult(NamedTuple):
    # With a hint or without.
    solved: bool
    home: int
    # None unless the player is on the board.
    time_ms: int | None
    # None for a player who is banned.
    rank: int | None
    # All who have played.
    of: int
    points: int


def result_of(player: Player | None, day: date) -> DayResult | None:
    """None for a day that the player has not played."""
    return results_on([Board(day)], player).get(day)


def results_on(boards: Sequence[Board], player: Player | None) -> dict[date, DayResult]:
    """On the site's boards of a few days in a row, the earliest first.

    The rank is by Best time and the points by First solve, as the site's pages first show them.
    """
    entries: dict[date, dict[str, OwnDay]] = defaultdict(dict)
    for one in map(OwnDay._make, entry_queries.own_days(boards[0].day, boards[-1].day, player.pk) if player else ()):
        entries[one.day][one.board] = one
    return {board.day: _result(board, entries[board.day]) for board in boards if board.day in entries}


def _result(best: Board, entries: dict[str, OwnDay]) -> DayResult:
    played = next(iter(entries.values()))
    if played.banned:
        return DayResult(played.solved, played.home, None, None, best.played, 0)
    time_ms, rank = None, best.rank_with(played.home)
    earned = points.for_cards(played.home, solved=played.solved)
    if entry := entries.get(BoardName.BEST):
        time_ms, rank = entry.time_ms, best.rank_at(entry.time_ms, entry.ahead)
    if entry := entries.get(BoardName.FIRST):
        first = best.by(BoardName.FIRST)
        earned = points.for_rank(first.rank_at(entry.time_ms, entry.ahead), first.total)
    return DayResult(played.solved, played.home, time_ms, rank, best.played, earned)


def winner_of(day: date, group: Group | None = None) -> Row | None:
    """None if nobody is on the board."""
    return next(iter(Board.of(day, group).rows(count=1)), None)

"""The dailies on a player's page. They are read from the boards, so a result that is on none does not show."""

from typing import Any

from django import template
from django.db.models import QuerySet

from game.models import Player
from game.players import recent
from leaderboard.medals import MEDAL_NAMES, medals_of
from leaderboard.models import BoardName, Entry
from leaderboard.ranking.board import Board

register = template.Library()


@register.simple_tag
def dailies_of(player: Player, viewer: Player | None) -> dict[str, Any]:
    entries = _best_times(player)
    boards = [Board(day) for day in entries.values_list("day", flat=True)[: recent.LISTED]]
    medals = medals_of(player, boards[-1].day, boards[0].day) if boards else {}
    rows = [
        (board, row, board.replay_path(row), medal, medal and MEDAL_NAMES[medal])
        for board in boards
        if (row := board.row_of(player))
        for medal in [medals.get(board.day)]
    ]
    return {"rows": rows, "record": _record(entries, viewer) if viewer and viewer != player else None}


def _best_times(player: Player) -> QuerySet[Entry]:
    return recent.latest(player.entries.filter(board=BoardName.BEST), "-day")


def _record(entries: QuerySet[Entry], viewer: Player) -> recent.Record | None:
    """Of the days on which both are on the board: who ranks higher."""
    columns = ("day", "time_ms", "moves", "result")
    theirs = {day: score for day, *score in entries.values_list(*columns)}
    yours = viewer.entries.filter(board=BoardName.BEST, day__in=theirs).values_list(*columns)
    return recent.Record.of(1 if score < theirs[day] else -1 for day, *score in yours)

"""Recorded paces to race against. A pace holds counts and times, never a card or a move."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from game import engine
from game.models import Player, Run
from game.modes import Mode
from game.runs import journal
from leaderboard.groups.membership import friend_ids
from leaderboard.models import BoardName, Entry
from leaderboard.ranking.board import Board

MOST_FRIENDS = 20


class Ghost(NamedTuple):
    id: str
    name: str
    time_ms: int
    run_key: str

    def as_json(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "time_ms": self.time_ms}


def ghosts_for(player: Player | None, mode: Mode, deal: str) -> list[Ghost]:
    """The day's leader, the player's own best run, and the fastest of their groups' members."""
    day = mode.day(deal)
    ghosts = [Ghost("leader", row.name, row.time_ms, row.run_key) for row in (Board(day).rows(0, 1) if day else ())]
    if player is None:
        return ghosts
    for run in _own_wins(player, deal)[:1]:
        ghosts.append(Ghost("best", player.name, run.elapsed_ms, run.key))
    if day:
        entries = Entry.objects.filter(day=day, board=BoardName.BEST, player__in=friend_ids(player.pk))
        # Sorted here: asked to do that, SQLite walks the whole day in order.
        friends = sorted(entries.values_list("time_ms", "player", "player__name", "result__run__key"))
        ghosts += [Ghost(f"friend-{pk}", name, time_ms, key) for time_ms, pk, name, key in friends[:MOST_FRIENDS]]
    return ghosts


def pace_of(run: Run) -> list[tuple[int, int, int]]:
    """The time, cards home and reserve left at each new record in either, so at most 65 points whatever was undone."""
    game = engine.Game.start(engine.parse_deck(run.deck))
    pace = [(0, game.position.cards_home, len(game.position.reserve))]
    for action, elapsed_ms in journal.entries_of(run):
        game = game.act(action)
        _, home, reserve = pace[-1]
        records = (max(home, game.position.cards_home), min(reserve, len(game.position.reserve)))
        if records != (home, reserve):
            pace.append((elapsed_ms, *records))
    return pace


def _own_wins(player: Player, deal: str) -> QuerySet[Run]:
    return Run.objects.filter(player=player, deal=deal, won_at__isnull=False).order_by("elapsed_ms", "id")

"""Questions about a player's wins that the database answers, so that the win dialog counts no history."""

from datetime import tzinfo
from typing import Any

from django.db.models import Min, Q, QuerySet

from game import modes
from game.models import Player, Run
from leaderboard.statistics import queries
from leaderboard.statistics.daily_streak import streak_of
from leaderboard.streaks import Streak


def hidden_runs(player: Player) -> set[int]:
    """The wins that a moderator has hidden."""
    return {run_id for (run_id,) in queries.hidden_runs(player.pk, kinds=tuple(modes.installed)) if run_id}


def counted_wins(player: Player) -> QuerySet[Run]:
    """One that a moderator has hidden counts for no streak, and is no best time."""
    return player.runs.filter(won_at__isnull=False).exclude(pk__in=hidden_runs(player))


def personal_best(run: Run) -> dict[str, Any] | None:
    """A win beside the player's earlier wins of its deal, or of all deals if it is the first of its own."""
    if run.won_at is None:
        return None
    wins = counted_wins(run.player).filter(rules=run.rules)
    earlier = wins.filter(Q(won_at__lt=run.won_at) | Q(won_at=run.won_at, id__lt=run.pk))
    among, previous_ms = "deal", earlier.filter(deal=run.deal).aggregate(ms=Min("elapsed_ms"))["ms"]
    if previous_ms is None:
        among, previous_ms = "all", earlier.aggregate(ms=Min("elapsed_ms"))["ms"]
    is_best = (previous_ms is None or run.elapsed_ms < previous_ms) and wins.filter(pk=run.pk).exists()
    return {"is_best": is_best, "previous_ms": previous_ms, "of": among}


def daily_streak(player: Player | None, zone: tzinfo | None) -> Streak:
    return streak_of(player, zone) if player else Streak(0, 0)

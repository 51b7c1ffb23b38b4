"""A player's statistics. A game is a deal, with all of its restarts; it counts from its first move."""

from collections.abc import Iterable
from datetime import date, datetime, tzinfo
from typing import Any, NamedTuple

from django.db.models import Min, Q, QuerySet

from game import days, modes
from game.models import Player, Run
from leaderboard.medals import medals_of
from leaderboard.models import Result
from leaderboard.ranking import result_queries
from leaderboard.streaks import Streak, streak_of

CHARTED_WINS = 30


class Game(NamedTuple):
    kind: str
    deal: str
    began_at: datetime
    is_won: bool
    # These two leave out a win that a moderator has hidden.
    won_at: datetime | None
    best_ms: int | None

    @property
    def mode(self) -> modes.Mode:
        return modes.installed[self.kind]


def statistics(player: Player | None, zone: tzinfo | None = None) -> dict[str, Any]:
    games = _games(player) if player else []
    wins = sorted((game for game in games if game.won_at), key=lambda game: game.won_at or game.began_at)
    today = days.today()
    solved = solved_days(player)
    won = [game for game in games if game.is_won]
    late = {day for game in won if (day := game.mode.day(game.deal))} - solved
    return {
        "played": len(games),
        "won": len(won),
        "win_percent": round(100 * len(won) / len(games)) if games else None,
        "best_ms": min((game.best_ms for game in wins if game.best_ms is not None), default=None),
        "winning_streak": winning_streak(games)._asdict(),
        "daily_streak": streak_of(player, zone)._asdict(),
        "today": today,
        "solved_this_month": sorted(day for day in solved if day >= today.replace(day=1)),
        "solved_late_this_month": sorted(day for day in late if day >= today.replace(day=1)),
        "medals_this_month": {str(day): medal for day, medal in medals_of(player, today.replace(day=1), today).items()},
        "times": [{"deal": game.mode.public_name(game.deal), "time_ms": game.best_ms} for game in wins[-CHARTED_WINS:]],
    }


def personal_best(run: Run) -> dict[str, Any] | None:
    """A win beside the player's earlier wins of its deal, or of all deals if it is the first of its own."""
    if run.won_at is None:
        return None
    wins = counted_wins(run.player)
    earlier = wins.filter(Q(won_at__lt=run.won_at) | Q(won_at=run.won_at, id__lt=run.pk))
    best = earlier.aggregate(here=Min("elapsed_ms", filter=Q(deal=run.deal)), anywhere=Min("elapsed_ms"))
    among, previous_ms = ("all", best["anywhere"]) if best["here"] is None else ("deal", best["here"])
    is_best = (previous_ms is None or run.elapsed_ms < previous_ms) and wins.filter(pk=run.pk).exists()
    return {"is_best": is_best, "previous_ms": previous_ms, "of": among}


def counted_wins(player: Player) -> QuerySet[Run]:
    return player.runs.filter(_is_counted_win(player))


def solved_days(player: Player | None) -> set[date]:
    """The days whose deal the player won in time, with a hint or without."""
    return {day for _at, day, *_ in result_queries.wins_in_time(player.pk)} if player else set()


def winning_streak(games: Iterable[Game]) -> Streak:
    """A first move in a new game ends the streak, unless the game before it had been won by then."""
    events = []
    for game in games:
        events.append((game.began_at, False, game.deal))
        if game.won_at:
            events.append((max(game.won_at, game.began_at), True, game.deal))
    current = longest = 0
    unfinished = None
    for _at, is_win, deal in sorted(events):
        if is_win:
            current += 1
            longest = max(longest, current)
            unfinished = None if deal == unfinished else unfinished
        else:
            current = 0 if unfinished else current
            unfinished = deal
    return Streak(current, longest)


def _games(player: Player) -> list[Game]:
    by_deal = player.runs.filter(first_move_at__isnull=False).values_list("kind", "deal")
    won = _is_counted_win(player)
    counted = {"counted_at": Min("won_at", filter=won), "best_ms": Min("elapsed_ms", filter=won)}
    rows = by_deal.annotate(Min("first_move_at"), Min("won_at"), **counted)
    return [Game(kind, deal, began_at, bool(won_at), *rest) for kind, deal, began_at, won_at, *rest in rows]


def _is_counted_win(player: Player) -> Q:
    """One that a moderator has hidden counts for no streak, and is no best time."""
    hidden = [*Result.objects.filter(run__player=player, status=Result.Status.HIDDEN).values_list("run", flat=True)]
    hidden += [run_id for mode in modes.installed.values() for run_id in mode.hidden_runs(player) if run_id]
    return Q(won_at__isnull=False) & ~Q(pk__in=hidden) if hidden else Q(won_at__isnull=False)

"""A player's statistics. A game is a deal, with all of its restarts; it counts from its first move."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Min, Q

from game import days, modes
from game.models import Player, Run
from leaderboard.ranking import result_queries

CHARTED_WINS = 30
ONE_DAY = timedelta(days=1)


class Game(NamedTuple):
    kind: str
    deal: str
    began_at: datetime
    won_at: datetime | None
    best_ms: int | None

    @property
    def mode(self) -> modes.Mode:
        return modes.installed[self.kind]


class Streak(NamedTuple):
    current: int
    longest: int


def statistics(player: Player | None) -> dict[str, Any]:
    games = _games(player) if player else []
    wins = sorted((game for game in games if game.won_at), key=lambda game: game.won_at or game.began_at)
    today = days.today()
    solved = solved_days(player)
    late = {day for game in wins if (day := game.mode.day(game.deal))} - solved
    return {
        "played": len(games),
        "won": len(wins),
        "win_percent": round(100 * len(wins) / len(games)) if games else None,
        "best_ms": min((game.best_ms for game in wins if game.best_ms is not None), default=None),
        "winning_streak": winning_streak(games)._asdict(),
        "daily_streak": daily_streak(solved, today)._asdict(),
        "today": today,
        "solved_this_month": sorted(day for day in solved if day >= today.replace(day=1)),
        "solved_late_this_month": sorted(day for day in late if day >= today.replace(day=1)),
        "times": [{"deal": game.mode.public_name(game.deal), "time_ms": game.best_ms} for game in wins[-CHARTED_WINS:]],
    }


def personal_best(run: Run) -> dict[str, Any] | None:
    """A win beside the player's earlier wins of its deal, or of all deals if it is the first of its own."""
    if run.won_at is None:
        return None
    earlier = run.player.runs.filter(Q(won_at__lt=run.won_at) | Q(won_at=run.won_at, id__lt=run.pk))
    best = earlier.aggregate(here=Min("elapsed_ms", filter=Q(deal=run.deal)), anywhere=Min("elapsed_ms"))
    among, previous_ms = ("all", best["anywhere"]) if best["here"] is None else ("deal", best["here"])
    return {"is_best": previous_ms is None or run.elapsed_ms < previous_ms, "previous_ms": previous_ms, "of": among}


def solved_days(player: Player | None) -> set[date]:
    """The days whose deal the player won in time, with a hint or without."""
    return {day for (day,) in result_queries.days_of_results(player.pk)} if player else set()


def daily_streak(solved: set[date], today: date) -> Streak:
    """A streak stands until a whole day has passed without a win."""
    lengths: dict[date, int] = {}
    for day in sorted(solved):
        lengths[day] = lengths.get(day - ONE_DAY, 0) + 1
    return Streak(lengths.get(today) or lengths.get(today - ONE_DAY, 0), max(lengths.values(), default=0))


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
    best_ms = Min("elapsed_ms", filter=Q(won_at__isnull=False))
    return list(map(Game._make, by_deal.annotate(Min("first_move_at"), Min("won_at"), best_ms=best_ms)))

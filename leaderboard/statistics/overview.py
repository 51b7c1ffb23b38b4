"""A player's statistics, as the API, the profile and the download give them."""

from datetime import date, timedelta, tzinfo
from typing import Any

from game import days
from game.engine import CLASSIC, DRAW_ONE
from game.engine.notation import ACTION_CODES
from game.models import Player, Run
from game.queries.batches import padded
from game.runs import journal
from leaderboard import casino
from leaderboard.medals import medals_of
from leaderboard.models import PlayedDay
from leaderboard.statistics import queries
from leaderboard.statistics.games import games_of
from leaderboard.statistics.wins import daily_streak


def statistics(
    player: Player | None, zone: tzinfo | None = None, medals: dict[date, str] | None = None
) -> dict[str, Any]:
    """`medals` are the player's, if the caller has read them."""
    games, today = games_of(player), days.today()
    first = today.replace(day=1)
    medals = medals_of(player, first, today) if medals is None else medals
    solved, late = _solved_this_month(player, today)
    return games[CLASSIC.name] | {
        "daily_streak": daily_streak(player, zone)._asdict(),
        "today": today,
        "solved_this_month": sorted(solved),
        "solved_late_this_month": sorted(late),
        "home_this_month": calendar_marks(played_days(player, first, today))["homes"],
        "medals_this_month": {str(day): medal for day, medal in medals.items() if first <= day <= today},
        "draw_one": games[DRAW_ONE.name],
    }


def played_days(player: Player | None, first: date, last: date) -> dict[date, PlayedDay]:
    return {one.day: one for one in queries.played_days(player.pk, first, last)} if player else {}


def calendar_marks(played: dict[date, PlayedDay]) -> dict[str, Any]:
    """The days that were solved in time, and the cards home of the others."""
    return {
        "solved": sorted(day for day, one in played.items() if one.solved),
        "homes": {str(day): one.home for day, one in played.items() if not one.solved},
    }


def casino_account(run: Run) -> dict[str, Any]:
    """What a page needs to keep the score as this run goes on. A deal's first move decides which try counts."""
    first = run.player.runs.filter(deal=run.deal, rules=run.rules, first_move_at__isnull=False)
    first_try = first.order_by("first_move_at", "pk").first()
    score = first_try and casino.score(bytes(ACTION_CODES[entry.action] for entry in journal.entries_of(first_try)))
    balance = games_of(run.player)[run.rules]["casino_balance"]
    return {"counts": first_try in (None, run), "score": score, "balance": balance}


def _solved_this_month(player: Player | None, today: date) -> tuple[set[date], set[date]]:
    """The days whose deal was won in time, and those won only later."""
    if player is None:
        return set(), set()
    month = [str(today - timedelta(days=back)) for back in range(today.day)]
    wins = queries.wins_of(player.pk, *padded(month))
    solved = {date.fromisoformat(deal) for deal, result in wins if result}
    return solved, {date.fromisoformat(deal) for deal, _result in wins} - solved

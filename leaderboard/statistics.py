"""A player's statistics. None of this reads more of a long history than of a short one."""

from datetime import date, timedelta, tzinfo
from typing import Any

from django.db.models import Min, Q, QuerySet

from game import clock, days, modes
from game.engine import CLASSIC, DRAW_ONE
from game.engine.notation import ACTION_CODES
from game.models import Player, Run
from game.runs import journal
from leaderboard import casino
from leaderboard.medals import medals_of
from leaderboard.ranking import result_queries
from leaderboard.streaks import DailyWin, Streak
from leaderboard.summary.figures import AVERAGED_WINS, KEPT_RECORDS, Figures, History, Listed
from leaderboard.summary.keeping import history_of
from leaderboard.summary.tries import hidden_runs


def statistics(player: Player | None, zone: tzinfo | None = None) -> dict[str, Any]:
    history, today = history_of(player, zone), days.today()
    solved, late = _solved_this_month(player, today)
    return _of_games(history.games[CLASSIC.name]) | {
        "daily_streak": daily_streak(history, zone)._asdict(),
        "today": today,
        "solved_this_month": sorted(solved),
        "solved_late_this_month": sorted(late),
        "medals_this_month": {str(day): medal for day, medal in medals_of(player, today.replace(day=1), today).items()},
        "draw_one": _of_games(history.games[DRAW_ONE.name]),
    }


def casino_account(run: Run, history: History) -> dict[str, Any]:
    """What a page needs to keep the score as this run goes on. A deal's first move decides which try counts."""
    first = run.player.runs.filter(deal=run.deal, rules=run.rules, first_move_at__isnull=False)
    first_try = first.order_by("first_move_at", "pk").first()
    score = first_try and casino.score(bytes(ACTION_CODES[entry.action] for entry in journal.entries_of(first_try)))
    return {"counts": first_try in (None, run), "score": score, "balance": history.games[run.rules].balance}


def daily_streak(history: History, zone: tzinfo | None) -> Streak:
    now = clock.now()
    return history.dailies.streak(DailyWin(now, days.today(), now.astimezone(zone).date() if zone else None))


def personal_best(run: Run, history: History) -> dict[str, Any] | None:
    """A win beside the player's earlier wins of its deal, or of all deals if it is the first of its own."""
    if run.won_at is None:
        return None
    is_earlier = Q(won_at__lt=run.won_at) | Q(won_at=run.won_at, id__lt=run.pk)
    earlier = run.player.runs.filter(is_earlier, rules=run.rules).exclude(pk__in=history.hidden)
    among, previous_ms = "deal", _fastest(earlier.filter(deal=run.deal))
    if previous_ms is None:
        records = history.games[run.rules].records
        before = [record for record in records if (record.won_at, record.run_id) < (run.won_at, run.pk)]
        is_forgotten = not before and len(records) == KEPT_RECORDS
        among, previous_ms = "all", _fastest(earlier) if is_forgotten else before[-1].time_ms if before else None
    is_best = (previous_ms is None or run.elapsed_ms < previous_ms) and run.pk not in history.hidden
    return {"is_best": is_best, "previous_ms": previous_ms, "of": among}


def counted_wins(player: Player) -> QuerySet[Run]:
    """One that a moderator has hidden counts for no streak, and is no best time."""
    return player.runs.filter(won_at__isnull=False).exclude(pk__in=hidden_runs(player))


def solved_days(player: Player | None) -> set[date]:
    """The days whose deal the player won in time, with a hint or without."""
    return {day for (day,) in result_queries.days_won_in_time(player.pk)} if player else set()


def _of_games(games: Figures) -> dict[str, Any]:
    latest = games.latest_wins_ms
    return {
        "played": games.played,
        "won": games.won,
        "win_percent": round(100 * games.won / games.played) if games.played else None,
        "best_ms": games.records[-1].time_ms if games.records else None,
        "winning_streak": Streak(games.streak, games.longest_streak)._asdict(),
        "times": [{"deal": modes.installed[kind].public_name(deal), "time_ms": ms} for kind, deal, ms in games.times],
        "casino_balance": games.balance,
        "tries": [_of_try(one) for one in reversed(games.latest_tries)],
        "averages": {
            "tries_a_game": round(games.tries / games.played, 1) if games.played else None,
            "time_ms": round(games.ms_in_wins / games.wins) if games.wins else None,
            "moves": round(games.moves_in_wins / games.wins) if games.wins else None,
            **{f"last_{n}_ms": round(sum(latest[-n:]) / n) if len(latest) >= n else None for n in AVERAGED_WINS},
        },
    }


def _of_try(one: Listed) -> dict[str, Any]:
    shown = {name: value for name, value in one._asdict().items() if name != "run_id"}
    return shown | {"deal": modes.installed[one.kind].public_name(one.deal)}


def _fastest(wins: QuerySet[Run]) -> int | None:
    fastest: int | None = wins.aggregate(ms=Min("elapsed_ms"))["ms"]
    return fastest


def _solved_this_month(player: Player | None, today: date) -> tuple[set[date], set[date]]:
    """The days whose deal was won in time, and those won only later."""
    if player is None:
        return set(), set()
    month = [str(today - timedelta(days=back)) for back in range(today.day)]
    wins = list(player.runs.filter(deal__in=month, won_at__isnull=False).values_list("deal", "result"))
    solved = {date.fromisoformat(deal) for deal, result in wins if result}
    return solved, {date.fromisoformat(deal) for deal, _result in wins} - solved

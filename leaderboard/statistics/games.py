"""What a player's games add up to. A game is a deal with all its tries, from its first move."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from django.db import IntegrityError, transaction
from django.db.models import Count, Sum

from game import modes
from game.engine import RULES
from game.models import Player
from game.realtime.database import OUTAGES
from game.runs import journal
from leaderboard import casino, limits
from leaderboard.figures import Figure
from leaderboard.statistics.wins import hidden_runs
from leaderboard.streaks import Streak

CHARTED_WINS = 30
LISTED_TRIES = 30
# The latest wins are averaged over each of these counts.
AVERAGED_WINS = (5, 12)
JOURNALS_PER_QUERY = 500

# By the name of the rules, as the API gives them.
GamesByRules: TypeAlias = dict[str, dict[str, Any]]


class _PlayedTry(NamedTuple):
    """The names are the fields of a Run."""

    id: int
    key: str
    kind: str
    deal: str
    rules: str
    moves: int
    cards_home: int
    elapsed_ms: int
    first_move_at: datetime
    won_at: datetime | None
    hinted_at: datetime | None
    seq: int
    journal_tail: bytes

    @property
    def public_name(self) -> int | str:
        return modes.installed[self.kind].public_name(self.deal)


class PlayerGames(Figure[GamesByRules]):
    kind, value_type = "games", GamesByRules

    def __init__(self, player: Player) -> None:
        self.hidden = hidden_runs(player)
        self.runs = player.runs.filter(first_move_at__isnull=False)
        counts = Count("id"), Count("won_at"), Count("hinted_at")
        state = self.runs.aggregate(*counts, Sum("id"), Sum("seq"), Sum("elapsed_ms"))
        stamp = hashlib.sha256(repr((state, sorted(self.hidden))).encode()).hexdigest()
        super().__init__(str(player.pk), stamp, state["id__count"] > limits.TRIES_COUNTED_EACH_TIME, player=player)

    def count(self) -> GamesByRules:
        tries = [*map(_PlayedTry._make, self.runs.order_by("pk").values_list(*_PlayedTry._fields))]
        return {rules: _add_up([one for one in tries if one.rules == rules], self.hidden) for rules in RULES}


def games_of(player: Player | None) -> GamesByRules:
    """Always exact, so a long history is counted in the request too. It is then stored until the next move."""
    if player is None:
        return {rules: _add_up([], ()) for rules in RULES}
    figure = PlayerGames(player)
    if figure.is_large and (games := figure.stored_if_current()):
        return games
    games = figure.count()
    if figure.is_large and PlayerGames(player).stamp == figure.stamp:
        # They are shown all the same if the disk is full, or the player was just deleted.
        with suppress(IntegrityError, *OUTAGES), transaction.atomic():
            figure.store(games)
    return games


def _add_up(tries: list[_PlayedTry], hidden: Collection[int]) -> dict[str, Any]:
    """Of one set of rules. A hidden win is still a game won, but counts for no streak and no time."""
    first_tries: dict[str, _PlayedTry] = {}
    for one in sorted(tries, key=lambda one: one.first_move_at):
        first_tries.setdefault(one.deal, one)
    wins = sorted((one.won_at, one) for one in tries if one.won_at and one.id not in hidden)
    won_at: dict[str, datetime] = {}
    best_ms: dict[str, int] = {}
    for at, win in wins:
        won_at.setdefault(win.deal, max(at, first_tries[win.deal].first_move_at))
        best_ms[win.deal] = min(win.elapsed_ms, best_ms.get(win.deal, win.elapsed_ms))
    played, won = len(first_tries), len({one.deal for one in tries if one.won_at})
    charted = sorted(won_at, key=lambda deal: (won_at[deal], deal))[-CHARTED_WINS:]
    times = [win.elapsed_ms for _at, win in wins]
    return {
        "played": played,
        "won": won,
        "win_percent": round(100 * won / played) if played else None,
        "best_ms": min(times, default=None),
        "winning_streak": _winning_streak(first_tries.values(), won_at)._asdict(),
        "times": [{"deal": first_tries[deal].public_name, "time_ms": best_ms[deal]} for deal in charted],
        "casino_balance": _casino_balance(list(first_tries.values())),
        "tries": [_listed(one, hidden) for one in reversed(tries[-LISTED_TRIES:])],
        "averages": {
            "tries_a_game": round(len(tries) / played, 1) if played else None,
            "time_ms": _mean(times),
            "moves": _mean([win.moves for _at, win in wins]),
            **{f"last_{n}_ms": _mean(times[-n:]) if len(times) >= n else None for n in AVERAGED_WINS},
        },
    }


def _winning_streak(first_tries: Collection[_PlayedTry], won_at: dict[str, datetime]) -> Streak:
    """A first move in a new game ends the streak, unless the game before it had been won by then."""
    begun = [(one.first_move_at, False, one.deal) for one in first_tries]
    current = longest = 0
    unfinished = None
    for _at, is_win, deal in sorted([*begun, *((at, True, deal) for deal, at in won_at.items())]):
        if is_win:
            current += 1
            longest = max(longest, current)
            unfinished = None if deal == unfinished else unfinished
        else:
            current = 0 if unfinished else current
            unfinished = deal
    return Streak(current, longest)


def _casino_balance(first_tries: list[_PlayedTry]) -> int:
    balance = 0
    for start in range(0, len(first_tries), JOURNALS_PER_QUERY):
        some = {one.id: (one.seq, one.journal_tail) for one in first_tries[start : start + JOURNALS_PER_QUERY]}
        balance += sum(map(casino.score, journal.action_codes(some).values()))
    return balance


def _listed(one: _PlayedTry, hidden: Collection[int]) -> dict[str, Any]:
    won = one.won_at is not None
    return {
        "run": one.key,
        "kind": one.kind,
        "deal": one.public_name,
        "won": won,
        "hinted": won and one.hinted_at is not None,
        "cards_home": one.cards_home,
        "moves": one.moves,
        "time_ms": one.elapsed_ms if won and one.id not in hidden else None,
    }


def _mean(numbers: list[int]) -> int | None:
    return round(sum(numbers) / len(numbers)) if numbers else None

"""What a summary holds, and how more tries add to it. A game is a deal with all its tries, from its first move."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

import msgspec

from game.engine import RULES
from leaderboard.streaks import Chain, DailyWin
from leaderboard.summary.tries import Try

# Raise it with any change to what is counted. Each stored summary is then counted again when it is next read.
FORMAT = 2
CHARTED_WINS = 30
KEPT_RECORDS = 20
LISTED_TRIES = 30
# The latest wins are averaged over each of these counts.
AVERAGED_WINS = (5, 12)


class OutOfOrder(Exception):
    """Something happened before what is already counted, so the count has to start over."""


class Game(NamedTuple):
    kind: str
    deal: str
    began_at: datetime
    score: int
    is_won: bool
    # These two leave out a win that a moderator has hidden.
    won_at: datetime | None
    best_ms: int | None


class Time(NamedTuple):
    kind: str
    deal: str
    best_ms: int | None


class Record(NamedTuple):
    """A win that was faster than all before it."""

    won_at: datetime
    run_id: int
    time_ms: int


class Listed(NamedTuple):
    run_id: int
    run: str
    kind: str
    deal: str
    won: bool
    hinted: bool
    cards_home: int
    moves: int
    # Of a win that counts.
    time_ms: int | None


class Figures(msgspec.Struct):
    """Of the games under one set of rules."""

    played: int = 0
    won: int = 0
    balance: int = 0
    streak: int = 0
    longest_streak: int = 0
    # The game that was begun last, until it is won.
    unfinished: str | None = None
    times: list[Time] = []
    records: list[Record] = []
    counted_until: datetime | None = None
    tries: int = 0
    latest_tries: list[Listed] = []
    # These count each winning try, and not only a game's first.
    wins: int = 0
    ms_in_wins: int = 0
    moves_in_wins: int = 0
    latest_wins_ms: list[int] = []

    def add(self, known: list[Try], tries: list[Try], hidden: Collection[int]) -> None:
        """Both lists hold whole games: `known` as these figures have them, and `tries` as they are now."""
        before, games = _games(known, hidden), _games(tries, hidden)
        self.played += len(games) - len(before)
        self.won += sum(game.is_won for game in games.values()) - sum(game.is_won for game in before.values())
        self.balance += sum(game.score for game in games.values()) - sum(game.score for game in before.values())
        old_events, events = _events(before.values()), _events(games.values())
        new_events, new_wins = sorted(events - old_events), sorted(_wins(tries, hidden) - _wins(known, hidden))
        moments = [at for at, *_ in (*new_events, *new_wins)]
        if old_events - events or (moments and self.counted_until and min(moments) <= self.counted_until):
            raise OutOfOrder
        self.counted_until = max(moments, default=self.counted_until)
        for _at, is_win, deal in new_events:
            self._follow(games[deal], is_win)
        self.times = [
            time._replace(best_ms=games[time.deal].best_ms) if time.deal in games else time
            for time in self.times[-CHARTED_WINS:]
        ]
        self._add_wins(new_wins, {one.id: one.moves for one in tries})
        self._add_tries(known, tries, hidden)

    def _add_wins(self, wins: list[Record], moves: dict[int, int]) -> None:
        self.wins += len(wins)
        self.ms_in_wins += sum(win.time_ms for win in wins)
        self.moves_in_wins += sum(moves[win.run_id] for win in wins)
        self.latest_wins_ms = [*self.latest_wins_ms, *(win.time_ms for win in wins)][-max(AVERAGED_WINS) :]
        for win in wins:
            if not self.records or win.time_ms < self.records[-1].time_ms:
                self.records = [*self.records, win][-KEPT_RECORDS:]

    def _add_tries(self, known: list[Try], tries: list[Try], hidden: Collection[int]) -> None:
        begun = sorted(one for one in tries if one.first_move_at)
        self.tries += len(begun) - sum(bool(one.first_move_at) for one in known)
        listed = {one.run_id: one for one in self.latest_tries}
        listed |= {one.id: _listed(one, hidden) for one in begun[-LISTED_TRIES:]}
        self.latest_tries = sorted(listed.values())[-LISTED_TRIES:]

    def _follow(self, game: Game, is_win: bool) -> None:
        """A first move in a new game ends the streak, unless the game before it had been won by then."""
        if is_win:
            self.streak += 1
            self.longest_streak = max(self.longest_streak, self.streak)
            self.unfinished = None if game.deal == self.unfinished else self.unfinished
            self.times.append(Time(game.kind, game.deal, game.best_ms))
        else:
            self.streak = 0 if self.unfinished else self.streak
            self.unfinished = game.deal


class History(msgspec.Struct):
    format: int = FORMAT
    hidden: set[int] = set()
    # By the name of the rules.
    games: dict[str, Figures] = msgspec.field(default_factory=lambda: {rules: Figures() for rules in RULES})
    dailies: Chain = Chain()
    # Some daily was counted before any page had told its time zone.
    lacks_own_days: bool = False
    first_won_at: datetime | None = None
    first_result: int | None = None

    def add(self, known: list[Try], tries: list[Try]) -> None:
        """Raises OutOfOrder, and is then of no more use."""
        for rules, figures in self.games.items():
            before, now = ([one for one in some if one.rules == rules] for some in (known, tries))
            figures.add(before, now, self.hidden)
        known_wins = {one.id for one in known if one.won_at}
        wins = [one for one in tries if one.won_at and one.id not in known_wins]
        self.first_won_at = min(filter(None, [self.first_won_at, *(one.won_at for one in wins)]), default=None)
        self.first_result = min(filter(None, [self.first_result, *(one.result for one in wins)]), default=None)
        self.lacks_own_days |= any(one.result and not one.own_day for one in wins)
        counted = (one for one in wins if one.id not in self.hidden)
        dailies = [DailyWin(one.won_at, one.day, one.own_day) for one in counted if one.won_at and one.day]
        if self.dailies.last and any(win.order < self.dailies.last.order for win in dailies):
            raise OutOfOrder
        self.dailies = self.dailies.extended(dailies)


def _games(tries: Iterable[Try], hidden: Collection[int]) -> dict[str, Game]:
    by_deal = defaultdict(list)
    for one in tries:
        if one.first_move_at:
            by_deal[one.deal].append(one)
    return {deal: _game(of_deal, hidden) for deal, of_deal in by_deal.items()}


def _game(tries: list[Try], hidden: Collection[int]) -> Game:
    wins = _wins(tries, hidden)
    began_at, first = min((one.first_move_at, one) for one in tries if one.first_move_at)
    return Game(
        first.kind,
        first.deal,
        began_at,
        first.score,
        is_won=any(one.won_at for one in tries),
        won_at=min((win.won_at for win in wins), default=None),
        best_ms=min((win.time_ms for win in wins), default=None),
    )


def _listed(one: Try, hidden: Collection[int]) -> Listed:
    """A hint shows only on a win: until then it can come without an action, which no summary would notice."""
    won = one.won_at is not None
    time_ms = one.elapsed_ms if won and one.id not in hidden else None
    return Listed(
        one.id, one.key, one.kind, one.deal, won, won and bool(one.hinted_at), one.cards_home, one.moves, time_ms
    )


def _wins(tries: Iterable[Try], hidden: Collection[int]) -> set[Record]:
    return {Record(one.won_at, one.id, one.elapsed_ms) for one in tries if one.won_at and one.id not in hidden}


def _events(games: Collection[Game]) -> set[tuple[datetime, bool, str]]:
    """When each game was begun, and when it was won."""
    begun = {(game.began_at, False, game.deal) for game in games}
    return begun | {(max(game.won_at, game.began_at), True, game.deal) for game in games if game.won_at}

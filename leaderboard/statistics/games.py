"""What a player's games add up to. A long history is stored, and a request adds only the games played since."""

import hashlib
from collections.abc import Collection
from datetime import datetime
from typing import Any

import msgspec

from game.engine import RULES
from game.models import Player
from leaderboard import limits
from leaderboard.figures import Figure
from leaderboard.statistics import queries
from leaderboard.statistics.totals import PlayedTry, Totals
from leaderboard.statistics.wins import hidden_runs


class Games(msgspec.Struct):
    """Of the tries up to an id."""

    last_id: int = 0
    # The last first move or win.
    last_at: datetime | None = None
    # The sums of `_state_of`, which show a change in any of these tries.
    state: tuple[int, ...] = (0,) * 6
    totals: dict[str, Totals] = msgspec.field(default_factory=lambda: {rules: Totals() for rules in RULES})

    def is_before(self, one: PlayedTry) -> bool:
        return self.last_at is None or self.last_at < min(one.moments)

    def add(self, tries: list[PlayedTry], hidden: Collection[int]) -> None:
        if not tries:
            return
        for rules, totals in self.totals.items():
            totals.add([one for one in tries if one.rules == rules], hidden)
        self.last_id, self.last_at = tries[-1].id, max(at for one in tries for at in one.moments)
        self.state = tuple(map(sum, zip(self.state, *map(_state_of, tries), strict=True)))


class PlayerGames(Figure[Games]):
    """Its stamp covers only what is hidden. The value itself says which tries it has, and in what state."""

    kind, value_type = "games", Games

    def __init__(self, player: Player) -> None:
        self._player_id, self._hidden = player.pk, hidden_runs(player)
        stamp = hashlib.sha256(repr(sorted(self._hidden)).encode()).hexdigest()
        super().__init__(str(player.pk), stamp, is_large=False, player=player)

    def count(self) -> Games:
        return self._with(Games(), queries.tries_after(self._player_id, 0))

    def exact(self) -> Games:
        """All is counted again once a stored try changes, or its deal gets another."""
        stored = self.stored_if_current()
        if stored and queries.states_up_to(self._player_id, stored.last_id) == [stored.state]:
            later = queries.tries_after(self._player_id, stored.last_id)
            if all(not is_old_deal and stored.is_before(PlayedTry(*columns)) for is_old_deal, *columns in later):
                return self._kept(self._with(stored, later), len(later))
        games = self.count()
        return self._kept(games, sum(totals.tries for totals in games.totals.values()))

    def _with(self, games: Games, rows: list[tuple[Any, ...]]) -> Games:
        games.add([PlayedTry(*columns) for _is_old_deal, *columns in rows], self._hidden)
        return games

    def _kept(self, games: Games, tries_read: int) -> Games:
        if tries_read > limits.TRIES_COUNTED_EACH_TIME:
            self.try_to_store(games)
        return games


def games_of(player: Player | None) -> dict[str, dict[str, Any]]:
    """By the name of the rules, as the API gives them."""
    games = PlayerGames(player).exact() if player else Games()
    return {rules: totals.as_json() for rules, totals in games.totals.items()}


def _state_of(one: PlayedTry) -> tuple[int, ...]:
    return 1, one.won_at is not None, one.hinted_at is not None, one.id, one.seq, one.elapsed_ms

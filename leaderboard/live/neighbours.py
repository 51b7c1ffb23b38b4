"""Choosing the few players to show beside someone's table."""

import heapq
from collections.abc import Iterable

from leaderboard.live.playing import Players, sample

# One more than a page shows, since a viewer may be among them.
SHOWN = 6


class Neighbours:
    def __init__(self, players: Players) -> None:
        self._players = players
        # However large the crowd, a few for each number of cards home are enough to choose from.
        self._sample = sample(players, SHOWN)
        self._strangers: dict[int, list[int]] = {}

    def near(self, home: int, friends: frozenset[int]) -> list[int]:
        """Friends first, and then those whose cards home are closest."""
        if home not in self._strangers:
            self._strangers[home] = self._closest(self._sample, home)
        playing = [friend for friend in friends if friend in self._players]
        return list(dict.fromkeys(self._closest(playing, home) + self._strangers[home]))[:SHOWN]

    def _closest(self, players: Iterable[int], home: int) -> list[int]:
        return heapq.nsmallest(SHOWN, players, key=lambda player: (abs(self._players[player].home - home), player))

"""From the order of each day's board to points and ranks. Nothing here queries the database.

It works on arrays, so that the same lines count five friends in a request and a crowd in the background.
"""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from leaderboard.standings.periods import FIRST_SCORING, SCORING, Span

FOR_FIRST, FOR_LAST, WITH_A_HINT, MOST_BELOW_THE_BOARD = 100, 50, 25, 49

Records: TypeAlias = NDArray[Any]

DAY_RECORD = np.dtype([("player", "<i8"), ("points", "u1")])


def for_rank(rank: Any, among: int) -> Any:
    """Takes a rank or an array of them. In whole numbers, so that a half is exactly a half, and goes up."""
    if among == 1:
        return rank * FOR_FIRST
    return FOR_LAST + (2 * (FOR_FIRST - FOR_LAST) * (among - rank) + among - 1) // (2 * (among - 1))


def for_cards(home: int, *, solved: bool) -> int:
    """For someone who has played, and is not on the board."""
    return max(min(home, MOST_BELOW_THE_BOARD), WITH_A_HINT * solved)


def of_day(ranked: Sequence[int], below: Sequence[tuple[int, int, bool]], scoring: int = SCORING) -> Records:
    """Takes a day's Placings."""
    if scoring == FIRST_SCORING:
        others = [(player, WITH_A_HINT) for player, _home, solved in below if solved]
    else:
        others = [(player, for_cards(home, solved=solved)) for player, home, solved in below]
    records = np.empty(len(ranked), DAY_RECORD)
    records["player"] = ranked
    records["points"] = for_rank(np.arange(1, len(ranked) + 1), len(ranked))
    return np.concatenate([records, np.array(others, DAY_RECORD)])


def only(players: Collection[int], scored: Records) -> Records:
    return scored[np.isin(scored["player"], list(players))]


class SheetLine(NamedTuple):
    """A player's part of a sheet. `rank_before` is without today, and 0 for someone who had no points then."""

    player: int
    points: int
    rank: int
    rank_before: int
    by_day: list[int]


class Sheet:
    """A span's players, by id. The nth record's `order` says where the nth of the standings is."""

    def __init__(self, records: Records) -> None:
        self.records = records

    @staticmethod
    def record_type(span: Span) -> np.dtype[Any]:
        """Closed periods are stored in this layout, so a change to it needs a migration."""
        numbers = [(name, "<i4") for name in ("points", "rank", "rank_before", "order")]
        return np.dtype([("player", "<i8"), *numbers, ("by_day", "u1", (len(span.days),))])

    @classmethod
    def from_bytes(cls, span: Span, stored: bytes | memoryview) -> Self:
        return cls(np.frombuffer(stored, cls.record_type(span)))

    @classmethod
    def count(cls, span: Span, by_day: Mapping[date, Records], earlier: Self | None = None) -> Self:
        """These days are added to the `earlier` sheet, from which movements are then counted."""
        before = earlier.records if earlier else np.empty(0, cls.record_type(span))
        players = np.unique(np.concatenate([before["player"], *(scored["player"] for scored in by_day.values())]))
        records = np.zeros(len(players), cls.record_type(span))
        records["player"], places = players, np.searchsorted(players, before["player"])
        records["by_day"][places], records["rank_before"][places] = before["by_day"], before["rank"]
        for day, scored in by_day.items():
            records["by_day"][np.searchsorted(players, scored["player"]), (day - span.first).days] = scored["points"]
        records["points"] = _sum_of_best(records["by_day"], span.best_days)
        records["rank"] = _ranks(records["points"])
        records["order"] = np.argsort(records["rank"], kind="stable")
        return cls(records)

    def __len__(self) -> int:
        return len(self.records)

    def lines(self, skip: int, count: int) -> list[SheetLine]:
        return self._lines(self.records[self.records["order"][skip : skip + count]])

    def line_of(self, player_id: int) -> SheetLine | None:
        at = bisect_left(self.records["player"], player_id)
        return next((line for line in self._lines(self.records[at : at + 1]) if line.player == player_id), None)

    def count_above(self, points: int) -> int:
        """How many have more points than this."""
        totals = self.records["points"]
        return bisect_left(self.records["order"], -points, key=lambda at: -totals[at])

    def leaders(self) -> list[int]:
        return [line.player for line in self.lines(0, self.count_above(self.lines(0, 1)[0].points - 1))] if self else []

    @staticmethod
    def _lines(records: Records) -> list[SheetLine]:
        return list(map(SheetLine._make, zip(*(records[field].tolist() for field in SheetLine._fields), strict=True)))


def _sum_of_best(by_day: Records, best_days: int) -> Records:
    totals: Records = np.sort(by_day, axis=1)[:, -best_days:].sum(axis=1, dtype="<i4")
    return totals


def _ranks(totals: Records) -> Records:
    """One more than the number of higher totals."""
    return len(totals) - np.searchsorted(np.sort(totals), totals, side="right") + 1

"""Reading a board. Each answer takes a fixed number of queries, and none of them reads the whole board."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, Literal, NamedTuple

from django.db.models import Q, QuerySet

from game import days
from game.models import Player, Run
from leaderboard.models import BoardName, Entry, Group, Result
from leaderboard.ranking import tally

PAGE_ROWS = 25
NEIGHBOURS = 2

_ORDER = ("time_ms", "moves", "result_id")
_COLUMNS = ("player__name", "time_ms", "moves", "tries", "registered", "player_id", "result_id", "result__run__key")


class Row(NamedTuple):
    rank: int
    name: str
    time_ms: int
    moves: int
    tries: int
    registered: bool
    player_id: int
    result_id: int
    run_key: str

    def as_json(self) -> dict[str, Any]:
        """What anyone may see."""
        return {
            "rank": self.rank,
            "name": self.name,
            "time_ms": self.time_ms,
            "moves": self.moves,
            "tries": self.tries,
            "guest": not self.registered,
            "player": self.player_id,
        }


@dataclass(frozen=True)
class Board:
    """One reading of a board: make a new one to see what has changed since."""

    day: date
    name: str = BoardName.BEST
    accounts_only: bool = False
    group: Group | None = None

    @cached_property
    def total(self) -> int:
        return self.buckets.total()

    @property
    def started(self) -> int:
        return self._counts[tally.STARTED].total()

    @property
    def solved(self) -> int:
        """Wins with a hint are among these, though not on the board."""
        return self._counts[tally.SOLVED].total()

    @cached_property
    def buckets(self) -> Counter[int]:
        """The number of entries in each range of times, by the second at which the range begins."""
        return self._counts[self.name]

    def rows(self, skip: int = 0, count: int = PAGE_ROWS) -> list[Row]:
        entries, within = self._in_order, skip
        if skip:
            for bucket in sorted(self.buckets):
                if within < self.buckets[bucket]:
                    entries = entries.filter(time_ms__gte=bucket * 1000)
                    break
                within -= self.buckets[bucket]
            else:
                return []
        return [Row(rank, *columns) for rank, columns in enumerate(entries[within : within + count], skip + 1)]

    def row_of(self, player: Player | None) -> Row | None:
        found = self._in_order.filter(player=player).order_by() if player else ()
        for columns in found:
            row = Row(0, *columns)
            bucket = tally.bucket_of(row.time_ms)
            in_faster_buckets = sum(players for other, players in self.buckets.items() if other < bucket)
            in_own_bucket = self._entries.filter(_ranks("lt", row), time_ms__gte=bucket * 1000).count()
            return row._replace(rank=in_faster_buckets + in_own_bucket + 1)
        return None

    def around(self, row: Row) -> list[Row]:
        """The row between its neighbours."""
        ahead = self._in_order.filter(_ranks("lt", row)).reverse()[:NEIGHBOURS]
        behind = self._in_order.filter(_ranks("gt", row))[:NEIGHBOURS]
        return sorted(
            [
                *(Row(row.rank - step, *columns) for step, columns in enumerate(ahead, 1)),
                row,
                *(Row(row.rank + step, *columns) for step, columns in enumerate(behind, 1)),
            ]
        )

    def slower_than(self, row: Row) -> int:
        """How many took longer. Those with the same time did not."""
        bucket = tally.bucket_of(row.time_ms)
        bucket_ends_ms = (bucket + tally.bucket_width(bucket)) * 1000
        in_own_bucket = self._entries.filter(time_ms__gt=row.time_ms, time_ms__lt=bucket_ends_ms).count()
        return in_own_bucket + sum(players for other, players in self.buckets.items() if other > bucket)

    def replay_path(self, row: Row) -> str | None:
        """Other players' moves are secret until the day closes."""
        return f"/replay/{row.run_key}/" if days.is_closed(self.day) else None

    def runs(self) -> QuerySet[Run]:
        """The runs of the players whom this board is about, won or not."""
        runs = Run.objects.filter(deal=self.day.isoformat(), started_at__lt=days.ends_at(self.day))
        if self.group:
            runs = runs.filter(player__in=self._members)
        if self.accounts_only:
            runs = runs.filter(player__user__isnull=False)
        return runs.filter(player__banned=False)

    @cached_property
    def _in_order(self) -> QuerySet[Entry, tuple[Any, ...]]:
        return self._entries.order_by(*_ORDER).values_list(*_COLUMNS)

    @cached_property
    def _entries(self) -> QuerySet[Entry]:
        if self.group:
            return Entry.objects.filter(pk__in=[pk for pk, _time_ms in self._group_entries])
        return self._entries_of_all()

    def _entries_of_all(self) -> QuerySet[Entry]:
        entries = Entry.objects.filter(day=self.day, board=self.name)
        return entries.filter(registered=True) if self.accounts_only else entries

    @cached_property
    def _members(self) -> list[int]:
        return list(self.group.memberships.values_list("player", flat=True)) if self.group else []

    @cached_property
    def _group_entries(self) -> list[tuple[int, int]]:
        # Looked up on their own: asked to sort them too, SQLite walks the whole day in order.
        return list(self._entries_of_all().filter(player__in=self._members).values_list("pk", "time_ms"))

    @cached_property
    def _counts(self) -> dict[str, Counter[int]]:
        if self.group is None:
            return tally.counts(self.day, (self.name, tally.STARTED, tally.SOLVED), accounts_only=self.accounts_only)
        outcomes = set(self.runs().values_list("player", "result__status"))
        return {
            self.name: Counter(tally.bucket_of(time_ms) for _pk, time_ms in self._group_entries),
            tally.STARTED: Counter({0: len({player for player, _status in outcomes})}),
            tally.SOLVED: Counter({0: sum(status == Result.Status.ACCEPTED for _player, status in outcomes)}),
        }


def _ranks(side: Literal["lt", "gt"], row: Row) -> Q:
    """The entries ahead of the row (lt) or behind it (gt), as a range of the index and then the ties within it."""
    by_finish = Q(("moves", row.moves), (f"result__{side}", row.result_id))
    return Q((f"time_ms__{side}e", row.time_ms)) & (
        Q((f"time_ms__{side}", row.time_ms)) | Q((f"moves__{side}", row.moves)) | by_finish
    )

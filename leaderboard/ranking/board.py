"""Reading a board. Each answer takes a fixed number of queries, and none of them reads the whole board."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from game import days
from game.models import Player, Run
from leaderboard.models import BoardName, Group, Result
from leaderboard.ranking import entry_queries, tally
from leaderboard.ranking.entry_queries import Scope

PAGE_ROWS = 25
NEIGHBOURS = 2
# Among fewer players the rows say it all: a page then shows no histogram, no percentages and no guests' badges.
MANY_PLAYERS = 20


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
    pauses: int = 0
    # The player had taken a hint in an earlier try.
    after_hint: bool = False

    @property
    def score(self) -> tuple[int, int, int]:
        return self.time_ms, self.moves, self.result_id

    def as_json(self) -> dict[str, Any]:
        """What anyone may see."""
        return {
            "rank": self.rank,
            "name": self.name,
            "time_ms": self.time_ms,
            "moves": self.moves,
            "tries": self.tries,
            "pauses": self.pauses,
            "after_hint": self.after_hint,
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
    def is_before_the_group(self) -> bool:
        return self.group is not None and not self.members

    @property
    def has_many(self) -> bool:
        return self.total >= MANY_PLAYERS

    @property
    def many_started(self) -> bool:
        return self.started >= MANY_PLAYERS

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
        from_ms, within = 0, skip
        if skip:
            for bucket in sorted(self.buckets):
                if within < self.buckets[bucket]:
                    from_ms = bucket * 1000
                    break
                within -= self.buckets[bucket]
            else:
                return []
        found = entry_queries.from_time(self.day, from_ms, scope=self._scope, skip=within, count=count)
        return [self._row(rank, columns) for rank, columns in enumerate(found, skip + 1)]

    def row_of(self, player: Player | None) -> Row | None:
        found = entry_queries.of_player(self.day, player.pk, scope=self._scope) if player else ()
        for columns in found:
            row = self._row(0, columns)
            bucket = tally.bucket_of(row.time_ms)
            in_faster_buckets = sum(players for other, players in self.buckets.items() if other < bucket)
            [(in_own_bucket,)] = entry_queries.count_ahead(self.day, bucket * 1000, *row.score, scope=self._scope)
            return row._replace(rank=in_faster_buckets + in_own_bucket + 1)
        return None

    def around(self, row: Row) -> list[Row]:
        """The row between its neighbours."""
        ahead = entry_queries.next_to(self.day, *row.score, scope=self._scope, side="lt", count=NEIGHBOURS)
        behind = entry_queries.next_to(self.day, *row.score, scope=self._scope, side="gt", count=NEIGHBOURS)
        return sorted(
            [
                *(self._row(row.rank - step, columns) for step, columns in enumerate(ahead, 1)),
                row,
                *(self._row(row.rank + step, columns) for step, columns in enumerate(behind, 1)),
            ]
        )

    def slower_than(self, row: Row) -> int:
        """How many took longer. Those with the same time did not."""
        bucket = tally.bucket_of(row.time_ms)
        bucket_ends_ms = (bucket + tally.bucket_width(bucket)) * 1000
        [(in_own_bucket,)] = entry_queries.count_between(self.day, row.time_ms, bucket_ends_ms, scope=self._scope)
        return int(in_own_bucket) + sum(players for other, players in self.buckets.items() if other > bucket)

    def replay_path(self, row: Row) -> str | None:
        """Other players' moves are secret until the day closes."""
        return f"/replay/{row.run_key}/" if days.is_closed(self.day) else None

    def runs(self) -> QuerySet[Run]:
        """The runs of the players whom this board is about, won or not."""
        runs = Run.objects.filter(deal=self.day.isoformat(), started_at__lt=days.ends_at(self.day))
        if self.group:
            runs = runs.filter(player__in=self.members)
        if self.accounts_only:
            runs = runs.filter(player__user__isnull=False)
        return runs.filter(player__banned=False)

    def _row(self, rank: int, columns: tuple[Any, ...]) -> Row:
        row = Row(rank, *columns)
        return row._replace(name=self.members.get(row.player_id, row.name)) if self.group else row

    @cached_property
    def _scope(self) -> Scope:
        only = tuple(pk for pk, _time_ms in self._group_entries) if self.group else None
        return Scope(self.name, self.accounts_only, only)

    @cached_property
    def members(self) -> dict[int, str]:
        """The group's on this day, with their names."""
        return self.group.member_names(self.day) if self.group else {}

    @cached_property
    def _group_entries(self) -> list[tuple[int, int]]:
        # Looked up on their own: asked to sort them too, SQLite walks the whole day in order.
        of_all = Scope(self.name, self.accounts_only).entries(self.day)
        return list(of_all.filter(player__in=self.members).values_list("pk", "time_ms"))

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

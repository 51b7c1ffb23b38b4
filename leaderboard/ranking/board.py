"""Reading a board. Each answer takes a fixed number of queries, and none of them reads the whole board."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from hashlib import sha256
from math import ceil
from operator import attrgetter
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet
from django.utils.functional import cached_property

from game import days
from game.models import Player, Run
from game.queries.batches import padded
from leaderboard.models import BoardName, Group, PlayedDay
from leaderboard.ranking import entry_queries, tally
from leaderboard.ranking.entry_queries import MembersDay, Reached, Scope

PAGE_ROWS = 25
NEIGHBOURS = 2
BLOCK_ROWS = 5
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
    # The player's time on the day's other board.
    other_ms: int | None = None

    @property
    def replay_path(self) -> str:
        return f"/replay/{self.run_key}/"

    def as_json(self) -> dict[str, Any]:
        """What anyone may see."""
        return {
            "rank": self.rank,
            "name": self.name,
            "time_ms": self.time_ms,
            "other_ms": self.other_ms,
            "moves": self.moves,
            "tries": self.tries,
            "pauses": self.pauses,
            "after_hint": self.after_hint,
            "guest": not self.registered,
            "player": self.player_id,
        }


class Unsolved(NamedTuple):
    """Someone who has played, and stands below a board. Equal counts share a rank."""

    rank: int
    name: str
    player_id: int
    home: int
    # Won in time, but off the board for a hint.
    solved: bool
    registered: bool

    def as_json(self) -> dict[str, Any]:
        return {"rank": self.rank, "name": self.name, "player": self.player_id, "home": self.home}


@dataclass(frozen=True)
class Board:
    """One reading of a board: make a new one to see what has changed since. A group's is small, and is read whole."""

    day: date
    name: str = BoardName.BEST
    accounts_only: bool = False
    group: Group | None = None

    @classmethod
    def of(cls, day: date, group: Group | None = None) -> Self:
        """The one that names the day's winner."""
        return cls(day, group.board_on(day) if group else BoardName.BEST, group=group)

    @classmethod
    def of_days(cls, of_days: Sequence[date]) -> list[Self]:
        """The site's, for a few days in a row, from one reading of the tally."""
        boards, counts = [*map(cls, of_days)], tally.counts_between(min(of_days), max(of_days), accounts_only=False)
        for board in boards:
            vars(board)["_tally"] = counts[board.day]
        return boards

    def by(self, name: str) -> Self:
        """The same players on that board, from the same reading of the tally."""
        other = replace(self, name=name)
        vars(other)["_tally"] = self._tally
        return other

    @cached_property
    def total(self) -> int:
        return self.buckets.total()

    @cached_property
    def played(self) -> int:
        """Those on the board, and those below it."""
        return self.total + self.homes.total()

    @property
    def stamp(self) -> str:
        """Differs after any start, card, win or moderation that changes one of the site's counts of the day."""
        counts = sorted((counter, *bucket) for counter, buckets in self._tally.items() for bucket in buckets.items())
        return sha256(repr((self.day, counts)).encode()).hexdigest()[:16]

    @property
    def is_before_the_group(self) -> bool:
        return self.group is not None and not self.members

    @cached_property
    def has_many(self) -> bool:
        return self.total >= MANY_PLAYERS

    @property
    def many_started(self) -> bool:
        return self.started >= MANY_PLAYERS

    @property
    def started(self) -> int:
        return len(self._played) + sum(self.yet_to_play.values()) if self.group else self._tally[tally.STARTED].total()

    @property
    def solved(self) -> int:
        """Wins with a hint are among these, though not on the board."""
        return sum(one.solved for one in self._played.values()) if self.group else self._tally[tally.SOLVED].total()

    @cached_property
    def buckets(self) -> Counter[int]:
        """The number of entries in each range of times, by the second at which the range begins."""
        if self.group:
            return Counter(tally.bucket_of(row.time_ms) for row in self._group_rows)
        return self._tally[self.name]

    @cached_property
    def homes(self) -> Counter[int]:
        """How many stand below the board with each number of cards home."""
        if self.group:
            return Counter(one.home for one in self._members_below)
        return sum((self._tally[tally.BY_BOARDS[boards]] for boards in PlayedDay.boards_below(self.name)), Counter())

    def rows(self, skip: int = 0, count: int = PAGE_ROWS) -> list[Row]:
        if self.group:
            return self._group_rows[skip : skip + count]
        bucket, within = _locate(skip, sorted(self.buckets.items())) if skip else (0, 0)
        if bucket is None or count <= 0:
            return []
        found = _part_of(partial(entry_queries.from_time, self.day, bucket * 1000, scope=self._scope), within, count)
        return [Row(rank, *columns) for rank, columns in enumerate(found, skip + 1)]

    def row_of(self, player: Player | None) -> Row | None:
        if player is None:
            return None
        if self.group:
            return next((row for row in self._group_rows if row.player_id == player.pk), None)
        for in_own_bucket, *columns in entry_queries.of_player(self.day, player.pk, scope=self._scope):
            row = Row(0, *columns)
            return row._replace(rank=self.rank_at(row.time_ms, in_own_bucket))
        return None

    def rank_at(self, time_ms: int, ahead_in_bucket: int) -> int:
        bucket = tally.bucket_of(time_ms)
        return sum(players for other, players in self.buckets.items() if other < bucket) + ahead_in_bucket + 1

    def around(self, row: Row) -> list[Row]:
        """The row between its neighbours."""
        skip = max(row.rank - 1 - NEIGHBOURS, 0)
        return self.rows(skip, row.rank + NEIGHBOURS - skip)

    def slower_than(self, row: Row) -> int:
        """How many took longer. Those with the same time did not."""
        if self.group:
            return sum(other.time_ms > row.time_ms for other in self._group_rows)
        bucket = tally.bucket_of(row.time_ms)
        bucket_ends_ms = (bucket + tally.bucket_width(bucket)) * 1000
        [(in_own_bucket,)] = entry_queries.count_between(self.day, row.time_ms, bucket_ends_ms, scope=self._scope)
        return int(in_own_bucket) + sum(players for other, players in self.buckets.items() if other > bucket)

    def unsolved(self, skip: int = 0, count: int = PAGE_ROWS) -> list[Unsolved]:
        """Those below the board, with most cards first."""
        home, within = _locate(skip, sorted(self.homes.items(), reverse=True))
        if home is None or count <= 0:
            return []
        found: list[tuple[Any, ...]]
        if self.group:
            found = [
                (self.members[one.player_id], one.player_id, one.home, one.solved, one.registered)
                for one in self._members_below[skip : skip + count]
            ]
        else:
            found = _part_of(partial(entry_queries.furthest_below, self.day, home, scope=self._scope), within, count)
        ranks = {home: self.rank_with(home) for home in {columns[2] for columns in found}}
        return [Unsolved(ranks[columns[2]], *columns) for columns in found]

    def unsolved_row(self, player: Player, played: Reached) -> Unsolved | None:
        """Where this played day of the player's stands, if it is below the board."""
        is_left_out = (self.accounts_only and not played.registered) or (self.group and player.pk not in self.members)
        if is_left_out or played.banned or played.boards not in PlayedDay.boards_below(self.name):
            return None
        name = self.members.get(player.pk, player.name)
        return Unsolved(self.rank_with(played.home), name, player.pk, played.home, played.solved, played.registered)

    @cached_property
    def yet_to_play(self) -> dict[int, bool]:
        """The group's members who have not played, and whether each has begun."""
        deal, ends_at, others = self.day.isoformat(), days.ends_at(self.day), self.members.keys() - self._played.keys()
        return dict(entry_queries.begun(deal, ends_at, *padded(others), accounts_only=self.accounts_only))

    def replay_path(self, row: Row) -> str | None:
        """Other players' moves are secret until the day closes."""
        return row.replay_path if days.is_closed(self.day) else None

    def runs(self) -> QuerySet[Run]:
        """Those that were begun on the day, won or not, on the whole site."""
        return Run.objects.filter(deal=self.day.isoformat(), started_at__lt=days.ends_at(self.day))

    @cached_property
    def members(self) -> Mapping[int, str]:
        """The group's on this day, with their names."""
        return self.group.member_names(self.day) if self.group else {}

    def rank_with(self, home: int) -> int:
        return self.total + sum(players for other, players in self.homes.items() if other > home) + 1

    @property
    def _scope(self) -> Scope:
        return Scope(self.name, self.accounts_only)

    @cached_property
    def _tally(self) -> tally.Counts:
        return tally.counts(self.day, accounts_only=self.accounts_only)

    @cached_property
    def _played(self) -> dict[int, MembersDay]:
        found = map(MembersDay._make, entry_queries.among(self.day, *padded(self.members), board=self.name))
        return {one.player_id: one for one in found if one.registered or not self.accounts_only}

    @cached_property
    def _group_rows(self) -> list[Row]:
        ranked = sorted((one for one in self._played.values() if one.result_id), key=attrgetter(*entry_queries.ORDER))
        return [
            Row(
                rank,
                self.members[one.player_id],
                *(one.time_ms, one.moves, one.tries, one.registered, one.player_id, one.result_id, one.run_key),
                *(one.pauses, one.after_hint, one.other_ms),
            )
            for rank, one in enumerate(ranked, 1)
        ]

    @cached_property
    def _members_below(self) -> list[MembersDay]:
        below = (one for one in self._played.values() if not one.result_id)
        return sorted(below, key=lambda one: (-one.home, one.player_id))


def played_day(player: Player | None, day: date) -> Reached | None:
    return next((Reached(*row) for row in entry_queries.reached_on(day, player.pk)), None) if player else None


def _part_of(query: Callable[..., list[tuple[Any, ...]]], skip: int, count: int) -> list[tuple[Any, ...]]:
    """Reads whole blocks, since a prepared query is compiled anew for each other skip and count."""
    ahead = skip % BLOCK_ROWS
    return query(skip=skip - ahead, count=ceil((ahead + count) / BLOCK_ROWS) * BLOCK_ROWS)[ahead : ahead + count]


def _locate(skip: int, counts: list[tuple[int, int]]) -> tuple[int | None, int]:
    """The bucket in which the first row after `skip` lies, and how many to skip within it."""
    for bucket, players in counts:
        if skip < players:
            return bucket, skip
        skip -= players
    return None, 0

"""Who stood where on each of many days, in a fixed number of queries: on the site, or in a group."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from datetime import date
from functools import partial
from typing import Any, NamedTuple, TypeVar

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.functional import cached_property

from game import days
from game.queries.batches import padded
from leaderboard import figures
from leaderboard.models import BoardName, Entry, Group, PlayedDay, Tally
from leaderboard.ranking import entry_queries, past_queries, tally
from leaderboard.ranking.entry_queries import ORDER

T = TypeVar("T")


class Placings(NamedTuple):
    """A day's players by id: those on its board in order, and the others with their cards home and whether they won."""

    ranked: list[int]
    below: list[tuple[int, int, bool]]

    @property
    def leader(self) -> int:
        """The first row of the day's table. Somebody must have played."""
        return self.ranked[0] if self.ranked else min((-home, player) for player, home, _solved in self.below)[1]

    def rank_of(self, player_id: int) -> int | None:
        if player_id in self.ranked:
            return self.ranked.index(player_id) + 1
        homes = {player: home for player, home, _solved in self.below}
        own = homes.get(player_id)
        return None if own is None else len(self.ranked) + sum(home > own for home in homes.values()) + 1


class Winner(NamedTuple):
    player_id: int
    name: str
    time_ms: int


def placings(of_days: Sequence[date], board: str, only: Collection[int] | None = None) -> dict[date, Placings]:
    """Of the site, or `only` of these players."""
    found: dict[date, Placings] = defaultdict(lambda: Placings([], []))
    entries = _of(Entry.objects.filter(board=board), of_days, only)
    # Sorted here: otherwise SQLite may walk everybody's entries of these days.
    for *_score, day, player in sorted(entries.values_list(*ORDER, "day", "player")):
        found[day].ranked.append(player)
    below = PlayedDay.objects.filter(banned=False, boards__in=PlayedDay.boards_below(board))
    for day, player, home, solved in _of(below, of_days, only).values_list("day", "player", "home", "solved"):
        found[day].below.append((player, home, solved))
    return found


def placings_today(group: Group, board: str | None = None) -> Placings:
    """On the group's own board, unless another is named."""
    today = days.today()
    rows = past_queries.members_day(group.pk, today, board=board or group.board_on(today))
    ranked = sorted(row for row in rows if row[0] is not None)
    return Placings([row[3] for row in ranked], [row[3:] for row in rows if row[0] is None])


def winners(of_days: Sequence[date], group: Group | None) -> dict[date, Winner]:
    if group:
        # Apart, so that a win today does not have the month read again.
        earlier = [day for day in of_days if day < days.today()]
        parts = GroupDays(group, earlier), GroupDays(group, sorted({*of_days} - {*earlier}))
        return {day: won for part in parts for day, won in part.remembered("winners", part.winners).items()}
    first = Entry.objects.filter(day=OuterRef("day"), board=BoardName.BEST).order_by(*ORDER).values("pk")[:1]
    firsts = Tally.objects.filter(day__in=of_days, counter=tally.SOLVED).values_list(Subquery(first))
    rows = Entry.objects.filter(pk__in=firsts).values_list("day", "player", "player__name", "time_ms")
    return {day: Winner(player, name, time_ms) for day, player, name, time_ms in rows}


class GroupDays:
    """Each day among the members of that day, and on the group's board of that day, as `Board.of` has it."""

    def __init__(self, group: Group, of_days: Sequence[date], board: str | None = None, founders: Collection[int] = ()):
        """`board` replaces the group's own. Days before the group was made are ranked among the `founders`."""
        self._group_id, self._roster, self._founders = group.pk, group.roster, founders
        self._boards = dict.fromkeys(of_days, board) if board else group.boards_on(of_days)

    def remembered(self, name: Hashable, count: Callable[[], T]) -> T:
        """For what follows from the roster and these days. Only today's cards home can change without its stamp."""
        changes = past_queries.changes_on(*padded(self._boards)) if self._boards else []
        key = self._group_id, name, min(self._boards, default=None)
        return figures.remembered(key, (self._roster.stamp, days.today(), self._boards, changes), count)

    def placings(self) -> dict[date, Placings]:
        found = {day: Placings([player for player, _time_ms in self._ranked[day]], []) for day in self._boards}
        for day, player, boards, home, solved in self._of_members(entry_queries.played_among):
            if player in self._members[day] and boards in PlayedDay.boards_below(self._boards[day]):
                found[day].below.append((player, home, solved))
        return found

    def winners(self) -> dict[date, Winner]:
        firsts = ((day, *ranked[0]) for day, ranked in self._ranked.items() if ranked)
        return {day: Winner(player, self._roster.names(day)[player], time_ms) for day, player, time_ms in firsts}

    @cached_property
    def _members(self) -> dict[date, set[int]]:
        return {day: {one.player_id for one in self._roster.stays(day)} or {*self._founders} for day in self._boards}

    @cached_property
    def _ranked(self) -> dict[date, list[tuple[int, int]]]:
        """The players of each day's board in order, with their times."""
        ranked = defaultdict(list)
        entries = self._of_members(partial(entry_queries.entries_among, boards=frozenset(self._boards.values())))
        for day, time_ms, *_ties, board, player in sorted(entries):
            if player in self._members[day] and board == self._boards[day]:
                ranked[day].append((player, time_ms))
        return ranked

    def _of_members(self, query: Callable[..., list[tuple[Any, ...]]]) -> list[tuple[Any, ...]]:
        players = set().union(*self._members.values())
        rows = query(min(self._boards), max(self._boards), *padded(players)) if players else []
        return [row for row in rows if row[0] in self._boards]


def _of(rows: QuerySet[Any], of_days: Sequence[date], only: Collection[int] | None) -> QuerySet[Any]:
    rows = rows.filter(day__in=of_days)
    return rows if only is None else rows.filter(player__in=only)

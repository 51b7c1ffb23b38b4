"""The queries that read a board's entries. Each is a range of one index."""

from datetime import date
from typing import Any, Literal, NamedTuple, TypeAlias

from django.db.models import Q, QuerySet

from game.queries.prepared import ROW_COUNT, prepared
from leaderboard.models import Entry, Result

Side: TypeAlias = Literal["lt", "gt"]
Rows: TypeAlias = QuerySet[Entry, tuple[Any, ...]]

_ORDER = ("time_ms", "moves", "result_id")
_COLUMNS = (
    "player__name",
    "time_ms",
    "moves",
    "tries",
    "registered",
    "player_id",
    "result_id",
    "result__run__key",
    "pauses",
    "result__after_hint",
)


class Scope(NamedTuple):
    """Which of a day's entries are on a board."""

    board: str
    accounts_only: bool
    # For a group, the ids of its entries, and then nothing else counts.
    only: tuple[int, ...] | None = None

    def entries(self, day: date) -> QuerySet[Entry]:
        if self.only is not None:
            return Entry.objects.filter(pk__in=self.only)
        entries = Entry.objects.filter(day=day, board=self.board)
        return entries.filter(registered=True) if self.accounts_only else entries


@prepared
def from_time(day: date, time_ms: int, *, scope: Scope, skip: int, count: int) -> Rows:
    return scope.entries(day).filter(time_ms__gte=time_ms).order_by(*_ORDER).values_list(*_COLUMNS)[skip : skip + count]


@prepared
def of_player(day: date, player_id: int, *, scope: Scope) -> Rows:
    return scope.entries(day).filter(player=player_id).values_list(*_COLUMNS)


@prepared
def next_to(day: date, time_ms: int, moves: int, result_id: int, *, scope: Scope, side: Side, count: int) -> Rows:
    """The nearest first."""
    entries = scope.entries(day).filter(_ranks(side, time_ms, moves, result_id)).order_by(*_ORDER)
    return (entries.reverse() if side == "lt" else entries).values_list(*_COLUMNS)[:count]


@prepared
def count_ahead(day: date, from_ms: int, time_ms: int, moves: int, result_id: int, *, scope: Scope) -> Rows:
    ahead = scope.entries(day).filter(_ranks("lt", time_ms, moves, result_id), time_ms__gte=from_ms)
    return ahead.values_list(ROW_COUNT)


@prepared
def count_between(day: date, after_ms: int, before_ms: int, *, scope: Scope) -> Rows:
    return scope.entries(day).filter(time_ms__gt=after_ms, time_ms__lt=before_ms).values_list(ROW_COUNT)


@prepared
def of_latest_results(*, count: int) -> Rows:
    entries = Entry.objects.filter(result__in=Result.objects.order_by("-id").values("id")[:count])
    return entries.values_list("result", "day", "board", "player", "player__name", "time_ms")


def _ranks(side: Side, time_ms: int, moves: int, result_id: int) -> Q:
    """The entries ahead of a score (lt) or behind it (gt), as a range of the index and then the ties within it."""
    by_finish = Q(("moves", moves), (f"result__{side}", result_id))
    return Q((f"time_ms__{side}e", time_ms)) & (
        Q((f"time_ms__{side}", time_ms)) | Q((f"moves__{side}", moves)) | by_finish
    )

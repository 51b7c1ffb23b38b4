"""The queries that read a board, and those below it. Each is a range of one index."""

from datetime import date, datetime
from typing import Any, NamedTuple, TypeAlias

from django.db.models import (
    Case,
    Exists,
    F,
    FilteredRelation,
    Func,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
    When,
)

from game.models import Player, Run
from game.queries.prepared import ROW_COUNT, prepared
from leaderboard.models import BoardName, Entry, PlayedDay, Result, Tally
from leaderboard.ranking import tally

Rows: TypeAlias = QuerySet[Entry, tuple[Any, ...]]
PlayedRows: TypeAlias = QuerySet[PlayedDay, tuple[Any, ...]]

ORDER = ("time_ms", "moves", "result_id")
_OF_THE_DAY = Entry.objects.filter(player=OuterRef("player"), day=OuterRef("day"))
_ENTRY_COLUMNS = (*ORDER, "tries", "result__run__key", "pauses", "result__after_hint")
_PLAYED_COLUMNS = ("player__name", "player_id", "home", "solved", "registered")
_COLUMNS: tuple[Any, ...] = (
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
    Subquery(_OF_THE_DAY.exclude(board=OuterRef("board")).values("time_ms")),
)


class Scope(NamedTuple):
    """Which of a day's players a board of the site is about."""

    board: str
    accounts_only: bool

    def entries(self, day: date) -> QuerySet[Entry]:
        entries = Entry.objects.filter(day=day, board=self.board)
        return entries.filter(registered=True) if self.accounts_only else entries

    def below(self, day: date) -> QuerySet[PlayedDay]:
        played = PlayedDay.objects.filter(day=day, boards__in=PlayedDay.boards_below(self.board), banned=False)
        return played.filter(registered=True) if self.accounts_only else played


class Reached(NamedTuple):
    """What pages use of a PlayedDay, at a fraction of a model's cost."""

    day: date
    player_id: int
    home: int
    solved: bool
    boards: int
    registered: bool
    banned: bool


class MembersDay(NamedTuple):
    """A played day with its entry on one board. The columns from `time_ms` on are None if it has none."""

    player_id: int
    home: int
    solved: bool
    registered: bool
    time_ms: int
    moves: int
    result_id: int
    tries: int
    run_key: str
    pauses: int
    after_hint: bool
    other_ms: int | None


class OwnDay(NamedTuple):
    """A played day with one of its entries. The columns from `board` on are None if it has none."""

    day: date
    home: int
    solved: bool
    banned: bool
    board: str
    time_ms: int
    # How many are ahead within the same bucket of the tally.
    ahead: int


@prepared
def among(day: date, *players: int, board: str) -> PlayedRows:
    """As `MembersDay`. Not sorted: asked for that too, SQLite walks the whole day in order."""
    [other_board] = set(BoardName.values) - {board}
    played = PlayedDay.objects.annotate(entry=entry_of_the_day(board), other=entry_of_the_day(other_board))
    columns = ("player_id", "home", "solved", "registered", *(f"entry__{name}" for name in _ENTRY_COLUMNS))
    return played.filter(day=day, player__id__in=players, banned=False).values_list(*columns, "other__time_ms")


@prepared
def own_days(first: date, last: date, player_id: int) -> PlayedRows:
    """As `OwnDay`."""
    rivals = Entry.objects.filter(day=OuterRef("day"), board=OuterRef("entry__board"))
    own = PlayedDay.objects.annotate(entry=entry_of_the_day()).filter(day__gte=first, day__lte=last, player=player_id)
    columns = ("day", "home", "solved", "banned", "entry__board", "entry__time_ms")
    return own.alias(bucket_ms=_bucket_ms("entry__")).values_list(*columns, _ahead_in_bucket(rivals, "entry__"))


@prepared
def begun(deal: str, before: datetime, *players: int, accounts_only: bool) -> QuerySet[Player, tuple[int, bool]]:
    """Whether each of these players has opened the deal. Banned ones are left out."""
    counted = Player.objects.filter(pk__in=players, banned=False)
    runs = Run.objects.filter(deal=deal, started_at__lt=before, player=OuterRef("pk"))
    return (counted.exclude(user=None) if accounts_only else counted).values_list("pk", Exists(runs))


@prepared
def reached_on(day: date, player_id: int) -> PlayedRows:
    return PlayedDay.objects.filter(player=player_id, day=day).values_list(*Reached._fields)


@prepared
def furthest_below(day: date, most_home: int, *, scope: Scope, skip: int, count: int) -> PlayedRows:
    played = scope.below(day).filter(home__lte=most_home).order_by("-home", "player")
    return played.values_list(*_PLAYED_COLUMNS)[skip : skip + count]


@prepared
def from_time(day: date, time_ms: int, *, scope: Scope, skip: int, count: int) -> Rows:
    return scope.entries(day).filter(time_ms__gte=time_ms).order_by(*ORDER).values_list(*_COLUMNS)[skip : skip + count]


@prepared
def of_player(day: date, player_id: int, *, scope: Scope) -> Rows:
    """Before the columns comes the number who are ahead within the same bucket of the tally."""
    own = scope.entries(day).filter(player=player_id).alias(bucket_ms=_bucket_ms())
    return own.values_list(_ahead_in_bucket(scope.entries(day)), *_COLUMNS)


@prepared
def latest_places(player_id: int, *, count: int) -> Rows:
    """On Best time, the newest first: the day, the time, the run's key, the rank, and how many are on that board."""
    tallies = Tally.objects.filter(day=OuterRef("day"), counter=BoardName.BEST)
    players = Func("change", template="COALESCE(SUM(%(expressions)s), 0)", output_field=IntegerField())
    faster = tallies.filter(bucket__lt=OuterRef("bucket_ms") / 1000).values_list(players)
    rank = Subquery(faster) + _ahead_in_bucket(Entry.objects.filter(day=OuterRef("day"), board=BoardName.BEST)) + 1
    own = Entry.objects.filter(player=player_id, board=BoardName.BEST).alias(bucket_ms=_bucket_ms()).order_by("-day")
    return own.values_list("day", "time_ms", "result__run__key", rank, Subquery(tallies.values_list(players)))[:count]


@prepared
def count_between(day: date, after_ms: int, before_ms: int, *, scope: Scope) -> Rows:
    return scope.entries(day).filter(time_ms__gt=after_ms, time_ms__lt=before_ms).values_list(ROW_COUNT)


@prepared
def of_latest_results(*, count: int) -> Rows:
    entries = Entry.objects.filter(result__in=Result.objects.order_by("-id").values("id")[:count])
    return entries.values_list("result", "day", "board", "player", "player__name", "time_ms")


@prepared
def totals_between(first: date, last: date) -> QuerySet[Tally, tuple[Any, ...]]:
    counters = (tally.STARTED, tally.SOLVED, tally.CHANGES)
    rows = Tally.objects.filter(day__gte=first, day__lte=last, counter__in=(*counters, tally.ON_NO_BOARD))
    sums = {f"sum_{name}": Sum("change", filter=Q(counter=name), default=0) for name in counters}
    sums["sum_home"] = Sum(F("change") * F("bucket"), filter=Q(counter=tally.ON_NO_BOARD), default=0)
    return rows.values_list("day").annotate(**sums)


@prepared
def played_among(first: date, last: date, *players: int) -> PlayedRows:
    played = PlayedDay.objects.filter(day__gte=first, day__lte=last, player__id__in=players, banned=False)
    return played.values_list("day", "player", "boards", "home", "solved")


@prepared
def entries_among(first: date, last: date, *players: int, boards: frozenset[str]) -> Rows:
    entries = Entry.objects.filter(day__gte=first, day__lte=last, player__id__in=players, board__in=boards)
    return entries.values_list("day", *ORDER, "board", "player")


def entry_of_the_day(board: str | None = None) -> FilteredRelation:
    """For a PlayedDay: its entry on that board, or on each."""
    on_board = Q(player__entries__board=board) if board else Q()
    return FilteredRelation("player__entries", condition=Q(player__entries__day=F("day")) & on_board)


def _bucket_ms(entry: str = "") -> Any:
    time_ms = f"{entry}time_ms"
    widths = [When(Q((f"{time_ms}__lt", end * 1000)), then=width * 1000) for end, width in tally.BUCKET_WIDTHS]
    return F(time_ms) - F(time_ms) % Case(*widths, default=tally.WIDEST_BUCKET * 1000)


def _ahead_in_bucket(rivals: QuerySet[Entry], entry: str = "") -> Subquery:
    """A range of the index, and then the ties within it. The outer query has `bucket_ms`."""
    time_ms, moves, result = (OuterRef(entry + column) for column in ("time_ms", "moves", "result"))
    ahead = rivals.filter(
        Q(time_ms__lt=time_ms) | Q(moves__lt=moves) | Q(moves=moves, result__lt=result),
        time_ms__gte=OuterRef("bucket_ms"),
        time_ms__lte=time_ms,
    )
    return Subquery(ahead.values_list(ROW_COUNT))

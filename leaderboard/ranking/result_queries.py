"""The queries that a start or a win makes to keep the boards true."""

from collections.abc import Sequence
from datetime import date, datetime
from itertools import chain
from typing import Any, TypeAlias

from django.db.models import Exists, Model, OuterRef, QuerySet, Sum

from game.models import Run
from game.models.run import DAILY
from game.queries.prepared import execute, prepared
from leaderboard.models import BoardName, Entry, PlayedDay, Result, Tally
from leaderboard.ranking.fair_times import DailyTry, Reach, Score

Rows: TypeAlias = Sequence[tuple[Any, ...]]

# SQLite takes only so many values in a statement, and a ban changes a few rows for each day that the player played.
ROWS_PER_STATEMENT = 500

_CELL_COLUMNS = ("day", "counter", "registered", "bucket")
_ENTRY_COLUMNS = ("pk", "day", "board", *Score._fields)
_PLAYED_COLUMNS = (*Reach._fields, "boards", "registered", "banned")


def count_try(player_id: int, day: date) -> bool:
    """False if the player is not on the board."""
    statement = "UPDATE leaderboard_entry SET tries = tries + 1 WHERE player_id = %s AND day = %s AND board = %s"
    return execute(statement, player_id, day, BoardName.BEST.value) > 0


def add_entries(rows: Rows) -> None:
    _insert(Entry, ("player_id", "registered", *_ENTRY_COLUMNS[1:]), rows)


def store_played(rows: Rows) -> None:
    changes = ", ".join(f"{column} = excluded.{column}" for column in _PLAYED_COLUMNS)
    upsert = f"ON CONFLICT (player_id, day) DO UPDATE SET {changes}"
    _insert(PlayedDay, ("player_id", "day", *_PLAYED_COLUMNS), rows, upsert)


def add_tallies(rows: Rows) -> None:
    _insert(Tally, (*_CELL_COLUMNS, "change", "folded"), rows)


def delete_tallies(rows: Rows) -> None:
    _for_rows("DELETE FROM leaderboard_tally WHERE id IN (VALUES {})", [row[:1] for row in rows])


def set_column(model: type[Result | PlayedDay], column: str, by_id: Rows) -> None:
    statement = f"UPDATE {model._meta.db_table} SET {column} = given.column2 FROM (VALUES {{}}) AS given"
    _for_rows(f"{statement} WHERE id = given.column1", by_id)


def _insert(model: type[Model], columns: Sequence[str], rows: Rows, ending: str = "") -> None:
    _for_rows(f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES {{}} {ending}", rows)


def _for_rows(statement: str, rows: Rows) -> None:
    """The rows go in place of the braces."""
    for first in range(0, len(rows), ROWS_PER_STATEMENT):
        some = rows[first : first + ROWS_PER_STATEMENT]
        execute(statement.format(", ".join([f"({', '.join(['%s'] * len(some[0]))})"] * len(some))), *chain(*some))


@prepared
def tallies_to_fold(*, count: int) -> QuerySet[Tally, tuple[Any, ...]]:
    """The oldest that are not folded. It skips those that another process is folding."""
    return _free_tallies().filter(folded=False).order_by("id")[:count]


@prepared
def folded_tallies(day: date, counter: str, *buckets: int) -> QuerySet[Tally, tuple[Any, ...]]:
    return _free_tallies().filter(folded=True, day=day, counter=counter, bucket__in=buckets)


def _free_tallies() -> QuerySet[Tally, tuple[Any, ...]]:
    return Tally.objects.select_for_update(skip_locked=True).values_list("id", "change", *_CELL_COLUMNS)


@prepared
def unfolded_tally(*, after: int) -> QuerySet[Tally, tuple[int]]:
    return Tally.objects.filter(folded=False).values_list("id")[after : after + 1]


@prepared
def tally_sums(first: date, last: date, *, accounts_only: bool) -> QuerySet[Tally, tuple[Any, ...]]:
    rows = Tally.objects.filter(day__gte=first, day__lte=last)
    if accounts_only:
        rows = rows.filter(registered=True)
    return rows.values_list("day", "counter", "bucket").annotate(Sum("change"))


@prepared
def another_try(player_id: int, deal: str, begun_before: datetime, run_id: int) -> QuerySet[Run, tuple[int]]:
    tries = Run.objects.filter(player=player_id, deal=deal, started_at__lt=begun_before)
    return tries.exclude(pk=run_id).values_list("pk")[:1]


@prepared
def a_hinted_try(player_id: int, deal: str) -> QuerySet[Run, tuple[int]]:
    return Run.objects.filter(player=player_id, deal=deal, hinted_at__isnull=False).values_list("pk")[:1]


@prepared
def tries_of_deal(player_id: int, deal: str) -> QuerySet[Run, tuple[Any, ...]]:
    return Run.objects.filter(player=player_id, deal=deal).values_list(*DailyTry._fields)


@prepared
def tries_of_dailies(player_id: int) -> QuerySet[Run, tuple[Any, ...]]:
    return Run.objects.filter(player=player_id, kind=DAILY).values_list(*DailyTry._fields)


@prepared
def starts_of_deal(player_id: int, deal: str) -> QuerySet[Run, tuple[str, datetime]]:
    return Run.objects.filter(player=player_id, deal=deal).values_list("deal", "started_at")


@prepared
def starts_of_dailies(player_id: int) -> QuerySet[Run, tuple[str, datetime]]:
    return Run.objects.filter(player=player_id, kind=DAILY).values_list("deal", "started_at")


@prepared
def entries_of_day(player_id: int, day: date) -> QuerySet[Entry, tuple[Any, ...]]:
    return Entry.objects.filter(player=player_id, day=day).values_list(*_ENTRY_COLUMNS)


@prepared
def entries_of_all_days(player_id: int) -> QuerySet[Entry, tuple[Any, ...]]:
    return Entry.objects.filter(player=player_id).values_list(*_ENTRY_COLUMNS)


@prepared
def locked_played_day(player_id: int, day: date) -> QuerySet[PlayedDay, tuple[Any, ...]]:
    return PlayedDay.objects.select_for_update().filter(player=player_id, day=day).values_list("day", *_PLAYED_COLUMNS)


@prepared
def locked_played_days(player_id: int) -> QuerySet[PlayedDay, tuple[Any, ...]]:
    return PlayedDay.objects.select_for_update().filter(player=player_id).values_list("day", *_PLAYED_COLUMNS)


@prepared
def locked_progress(day: date, deal: str, *players: int) -> QuerySet[PlayedDay, tuple[Any, ...]]:
    hints = Run.objects.filter(player=OuterRef("player"), deal=deal, hinted_at__isnull=False)
    played = PlayedDay.objects.select_for_update().filter(player__id__in=players, day=day).order_by("player")
    return played.values_list("player", "pk", "home", "registered", "banned", Exists(hints))


@prepared
def status_of(run_id: int) -> QuerySet[Result, tuple[str]]:
    return Result.objects.filter(run=run_id).values_list("status")

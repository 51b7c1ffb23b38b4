"""The queries that a start or a win makes to keep the boards true."""

from datetime import date, datetime
from itertools import chain
from typing import Any

from django.db.models import Exists, QuerySet, Sum

from game.models import Run
from game.models.run import DAILY
from game.queries.prepared import execute, prepared
from leaderboard.models import BoardName, Entry, PlayedDay, Result, Tally
from leaderboard.ranking.fair_times import DailyTry, Reach, Score

# SQLite takes only so many values in a statement, and a ban changes a few rows for each day that the player played.
ROWS_PER_INSERT = 500

_ENTRY_COLUMNS = ("pk", "registered", "day", "board", *Score._fields)
_PLAYED_COLUMNS = (*Reach._fields, "boards", "registered", "banned")


def count_try(player_id: int, day: date) -> bool:
    """False if the player is not on the board."""
    statement = "UPDATE leaderboard_entry SET tries = tries + 1 WHERE player_id = %s AND day = %s AND board = %s"
    return execute(statement, player_id, day, BoardName.BEST.value) > 0


def set_home(played_id: int, home: int) -> None:
    execute("UPDATE leaderboard_playedday SET home = %s WHERE id = %s", home, played_id)


def add_tallies(rows: list[tuple[object, ...]]) -> None:
    statement = "INSERT INTO leaderboard_tally (day, counter, registered, bucket, change, folded) VALUES "
    for first in range(0, len(rows), ROWS_PER_INSERT):
        some = rows[first : first + ROWS_PER_INSERT]
        execute(statement + ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(some)), *chain(*some))


def note_own_days(model: type[Result | PlayedDay], own_days: list[tuple[int, date]]) -> None:
    statement = f"UPDATE {model._meta.db_table} SET own_day = noted.column2 FROM (VALUES {{}}) AS noted"
    for first in range(0, len(own_days), ROWS_PER_INSERT):
        some = own_days[first : first + ROWS_PER_INSERT]
        execute(statement.format(", ".join(["(%s, %s)"] * len(some))) + " WHERE id = noted.column1", *chain(*some))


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
def locked_progress(player_id: int, day: date, deal: str) -> QuerySet[PlayedDay, tuple[Any, ...]]:
    hints = Run.objects.filter(player=player_id, deal=deal, hinted_at__isnull=False)
    played = PlayedDay.objects.select_for_update().filter(player=player_id, day=day)
    return played.values_list("pk", "home", "registered", "banned", Exists(hints))


@prepared
def status_of(run_id: int) -> QuerySet[Result, tuple[str]]:
    return Result.objects.filter(run=run_id).values_list("status")

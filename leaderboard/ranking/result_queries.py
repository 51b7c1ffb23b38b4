"""The queries that a start or a win makes to keep the boards true."""

from datetime import date, datetime
from itertools import chain
from typing import Any

from django.db.models import QuerySet, Sum

from game.models import Run
from game.models.run import DAILY
from game.queries.prepared import execute, prepared
from leaderboard.models import BoardName, Entry, Result, Tally
from leaderboard.ranking.fair_times import DailyTry, Score

# SQLite takes only so many values in a statement, and a ban changes a few rows for each day that the player played.
ROWS_PER_INSERT = 500

_ENTRY_COLUMNS = ("pk", "registered", "day", "board", *Score._fields)


def count_try(player_id: int, day: date) -> bool:
    """False if the player is not on the board."""
    statement = "UPDATE leaderboard_entry SET tries = tries + 1 WHERE player_id = %s AND day = %s AND board = %s"
    return execute(statement, player_id, day, BoardName.BEST.value) > 0


def add_tallies(rows: list[tuple[object, ...]]) -> None:
    statement = "INSERT INTO leaderboard_tally (day, counter, registered, bucket, change, folded) VALUES "
    for first in range(0, len(rows), ROWS_PER_INSERT):
        some = rows[first : first + ROWS_PER_INSERT]
        execute(statement + ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(some)), *chain(*some))


@prepared
def tally_sums(day: date, *, counters: tuple[str, ...], accounts_only: bool) -> QuerySet[Tally, tuple[Any, ...]]:
    rows = Tally.objects.filter(day=day, counter__in=counters)
    if accounts_only:
        rows = rows.filter(registered=True)
    return rows.values_list("counter", "bucket").annotate(Sum("change"))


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
def days_won_in_time(player_id: int) -> QuerySet[Result, tuple[date]]:
    return Result.objects.filter(run__player=player_id).values_list("day")

"""Counts of players, kept so that a rank, a total or a histogram never has to read a whole board.

A writer only ever adds rows, so no two wins wait for each other, let alone deadlock. A background job folds the rows.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum

from game.models.prepared import execute, prepared
from game.realtime import background
from game.realtime.commits import write
from game.realtime.database import read
from leaderboard.models import Tally

STARTED = "started"
SOLVED = "solved"

# (up to this many seconds, buckets of this many seconds)
BUCKET_WIDTHS = ((600, 5), (1800, 30), (7200, 60))
WIDEST_BUCKET = 600

FOLD_AFTER_ROWS = 100
# Moves wait while the writer folds, so it takes a few rows at a time.
ROWS_PER_FOLD = 200
# SQLite takes only so many values in a statement, and a ban changes a few rows for each day that the player played.
ROWS_PER_INSERT = 500


class Cell(NamedTuple):
    day: date
    counter: str
    registered: bool
    bucket: int = 0


def bucket_width(seconds: int) -> int:
    return next((width for end, width in BUCKET_WIDTHS if seconds < end), WIDEST_BUCKET)


def bucket_of(time_ms: int) -> int:
    seconds = time_ms // 1000
    return seconds - seconds % bucket_width(seconds)


def add(changes: Mapping[Cell, int], *, folded: bool = False) -> None:
    changed = [(*cell, int(change), folded) for cell, change in changes.items() if change]
    for first in range(0, len(changed), ROWS_PER_INSERT):
        rows = changed[first : first + ROWS_PER_INSERT]
        values = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(rows))
        columns = ", ".join([*Cell._fields, "change", "folded"])
        execute(f"INSERT INTO leaderboard_tally ({columns}) VALUES {values}", *chain.from_iterable(rows))


def counts(day: date, counters: Iterable[str], *, accounts_only: bool) -> dict[str, Counter[int]]:
    """For each counter, the players in each bucket."""
    found: dict[str, Counter[int]] = defaultdict(Counter)
    for counter, bucket, players in _sums(day, counters=tuple(counters), accounts_only=accounts_only):
        if players:
            found[counter][bucket] = players
    return found


@prepared
def _sums(day: date, *, counters: tuple[str, ...], accounts_only: bool) -> QuerySet[Tally, tuple[Any, ...]]:
    rows = Tally.objects.filter(day=day, counter__in=counters)
    if accounts_only:
        rows = rows.filter(registered=True)
    return rows.values_list("counter", "bucket").annotate(Sum("change"))


def fold() -> None:
    """Replaces some rows by their sums. Needs a transaction. It skips what another process is folding."""
    free = Tally.objects.select_for_update(skip_locked=True).values_list("id", "change", *Cell._fields)
    rows = list(free.filter(folded=False).order_by("id")[:ROWS_PER_FOLD])
    cells = {Cell(*row[2:]) for row in rows}
    nearby = free.filter(
        folded=True,
        day__in={cell.day for cell in cells},
        counter__in={cell.counter for cell in cells},
        bucket__in={cell.bucket for cell in cells},
    )
    rows += [row for row in nearby if Cell(*row[2:]) in cells]
    sums: Counter[Cell] = Counter()
    for _id, change, *cell in rows:
        sums[Cell(*cell)] += change
    Tally.objects.filter(id__in=[row[0] for row in rows]).delete()
    add(sums, folded=True)


def needs_folding() -> bool:
    return Tally.objects.filter(folded=False)[FOLD_AFTER_ROWS:].exists()


@background.every(5)
async def keep_folded() -> None:
    while await read(needs_folding):
        await write(fold)

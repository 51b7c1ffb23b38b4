"""Counts of players, kept so that a rank, a total or a histogram never has to read a whole board.

A writer only ever adds rows, so no count is a row that every win must lock. A background job folds the rows.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple, TypeAlias

from game.queries.batches import padded
from game.realtime.services import Services
from leaderboard.ranking import result_queries

STARTED = "started"
SOLVED = "solved"
# Those who have played, by their cards home, for each value of PlayedDay.boards short of both.
ON_NO_BOARD, ON_BEST_ALONE = BY_BOARDS = "home", "hinted"
# Not a count of players: it goes up whenever a day's boards change, so that figures know when to be counted again.
CHANGES = "changes"

# (up to this many seconds, buckets of this many seconds)
BUCKET_WIDTHS = ((600, 5), (1800, 30), (7200, 60))
WIDEST_BUCKET = 600

FOLD_AFTER_ROWS = 100
# Moves wait while the writer folds, so it takes a few rows at a time.
ROWS_PER_FOLD = 200


# For each counter, the players in each bucket.
Counts: TypeAlias = dict[str, Counter[int]]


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
    result_queries.add_tallies([(*cell, int(change), folded) for cell, change in changes.items() if change])


def counts(day: date, *, accounts_only: bool) -> Counts:
    return counts_between(day, day, accounts_only=accounts_only)[day]


def counts_between(first: date, last: date, *, accounts_only: bool) -> dict[date, Counts]:
    found: dict[date, Counts] = defaultdict(lambda: defaultdict(Counter))
    for day, counter, bucket, players in result_queries.tally_sums(first, last, accounts_only=accounts_only):
        if players:
            found[day][counter][bucket] = players
    return found


def fold() -> None:
    """Replaces some rows by their sums. Needs a transaction. It skips what another process is folding."""
    rows = result_queries.tallies_to_fold(count=ROWS_PER_FOLD)
    buckets: dict[tuple[date, str], set[int]] = defaultdict(set)
    for _id, _change, day, counter, _registered, bucket in rows:
        buckets[day, counter].add(bucket)
    for (day, counter), its_buckets in buckets.items():
        rows += result_queries.folded_tallies(day, counter, *padded(its_buckets))
    sums: Counter[Cell] = Counter()
    for _id, change, *cell in rows:
        sums[Cell(*cell)] += change
    result_queries.delete_tallies(rows)
    add(sums, folded=True)


def needs_folding() -> bool:
    return bool(result_queries.unfolded_tally(after=FOLD_AFTER_ROWS))


async def keep_folded(services: Services) -> None:
    while await services.read(needs_folding):
        await services.write(fold)

"""How many players got each number of cards home in their furthest try.

That changes with every move, so no tally follows it. A crowd's is counted in the background, and requests take the
last count.
"""

import math
import time
from collections import Counter
from datetime import date

from django.db.models import Count, Exists, OuterRef, Q

from game import days
from game.realtime.services import Services
from leaderboard.ranking.board import Board

CROWD = 500
RECOUNT_SECONDS = 60
MOST_CROWDS_KEPT = 32

# A day, and whether only accounts count.
Key = tuple[date, bool]

_counted: dict[Key, tuple[float, Counter[int]]] = {}
_wanted: set[Key] = set()


def of(board: Board) -> Counter[int] | None:
    """None for a crowd that has not been counted yet."""
    if board.group or board.started <= CROWD:
        return _count(board)
    return _last_count((board.day, board.accounts_only))


def _last_count(key: Key) -> Counter[int] | None:
    """Orders a new one if that is due."""
    counted_at, homes = _counted.get(key, (-math.inf, None))
    if time.monotonic() - counted_at >= RECOUNT_SECONDS:
        _wanted.add(key)
    return homes


def count_what_is_wanted() -> None:
    """And today's, which must be fresh for the first who asks."""
    today = Board(days.today())
    if today.started > CROWD:
        _last_count((today.day, False))
    for key in list(_wanted):
        homes = _count(Board(key[0], accounts_only=key[1]))
        _counted[key] = time.monotonic(), homes
        _wanted.discard(key)
        if len(_counted) > MOST_CROWDS_KEPT:
            del _counted[min(_counted, key=lambda other: _counted[other][0])]


async def keep_counted(services: Services) -> None:
    await services.read(count_what_is_wanted)


def _count(board: Board) -> Counter[int]:
    """The database does all of it, so the interpreter is free for moves meanwhile."""
    is_further = Q(most_home__gt=OuterRef("most_home")) | Q(most_home=OuterRef("most_home"), pk__gt=OuterRef("pk"))
    further = Board(board.day).runs().filter(is_further, player=OuterRef("player"))
    return Counter(dict(board.runs().exclude(Exists(further)).values_list("most_home").annotate(Count("pk"))))

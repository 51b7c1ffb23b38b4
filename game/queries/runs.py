"""The statements that change runs. With the ORM, the writing would cost more than the game."""

from collections.abc import Collection
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

from django.db import connection

from game import clock
from game.queries.prepared import execute


class Change(NamedTuple):
    """A run as a socket knew it before an action, and then what the action makes of it."""

    id: int
    player_id: int
    seq: int
    hinted: bool
    journal_tail: bytes
    elapsed_ms: int
    moves: int
    cards_home: int
    reserve_left: int


_ROW = f"({', '.join(['%s'] * len(Change._fields))})"
_ADD_ACTIONS = """
    UPDATE game_run SET
        active_at = %s, first_move_at = COALESCE(first_move_at, %s), seq = seq + 1,
        journal_tail = step.column5, elapsed_ms = step.column6, moves = step.column7,
        cards_home = step.column8, reserve_left = step.column9,
        most_home = CASE WHEN step.column8 > most_home THEN step.column8 ELSE most_home END
    FROM (VALUES {}) AS step
    WHERE id = step.column1 AND player_id = step.column2 AND seq = step.column3
        AND (hinted_at IS NOT NULL) = step.column4
"""


def add_actions(changes: Collection[Change]) -> int:
    """Gives the number of runs that were still as their sockets knew them, and so took the change."""
    now = connection.ops.adapt_datetimefield_value(clock.now())
    values: list[Any] = [now, now, *chain(*sorted(changes))]
    with connection.cursor() as cursor:
        cursor.execute(_ADD_ACTIONS.format(", ".join([_ROW] * len(changes))), values)
        updated: int = cursor.rowcount
    return updated


def mark_active(run_id: int) -> None:
    execute("UPDATE game_run SET active_at = %s WHERE id = %s", clock.now(), run_id)


def mark_won(run_id: int, won_at: datetime) -> None:
    execute("UPDATE game_run SET won_at = %s WHERE id = %s", won_at, run_id)

"""The statements that change runs. With the ORM, the writing would cost more than the game."""

import json
from collections.abc import Collection
from datetime import date, datetime, timedelta
from itertools import chain
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import OuterRef, QuerySet, Subquery

from game import clock
from game.models import Run
from game.queries.prepared import execute, prepared


class Change(NamedTuple):
    """A run as a socket knew it before an action, and then what the action makes of it."""

    id: int
    player_id: int
    seq: int
    hinted: bool
    revision: int
    journal_tail: bytes
    elapsed_ms: int
    moves: int
    cards_home: int
    reserve_left: int
    paused_ms: int
    page_timed: bool
    too_late: bool


# With the day in front, an index leads to the player's last day, and the rest of their history is not read.
LATEST_FIRST = ("-active_day", "-active_at", "-id")
_CLOCK = ("paused_ms", "stops_at_ms", "pauses", "paid_ms", "silence_ms", "last_away_ms", "resumed_by", "set_aside")
_ROW = f"({','.join(['%s'] * len(Change._fields))})"
_ADD_ACTIONS = """
    UPDATE game_run SET
        active_at = %s, first_move_at = COALESCE(first_move_at, %s), seq = seq + 1,
        journal_tail = step.column6, elapsed_ms = step.column7, moves = step.column8,
        cards_home = step.column9, reserve_left = step.column10,
        most_home = CASE WHEN step.column9 > most_home THEN step.column9 ELSE most_home END,
        home_at_close = COALESCE(home_at_close, CASE WHEN step.column13 THEN most_home END),
        paused_ms = step.column11, page_timed = page_timed OR step.column12,
        silence_ms = 0, last_away_ms = NULL, resumed_by = ''
    FROM (VALUES {}) AS step
    WHERE id = step.column1 AND player_id = step.column2 AND seq = step.column3
        AND (hinted_at IS NOT NULL) = step.column4 AND revision = step.column5
"""


def add_actions(changes: Collection[Change]) -> int:
    """Gives the number of runs that were still as their sockets knew them, and so took the change."""
    now = connection.ops.adapt_datetimefield_value(clock.now())
    values: list[Any] = [now, now, *chain(*sorted(changes))]
    with connection.cursor() as cursor:
        cursor.execute(_ADD_ACTIONS.format(",".join([_ROW] * len(changes))), values)
        updated: int = cursor.rowcount
    return updated


def add_no_action() -> None:
    """The statement of a move, for a run that does not exist. Whatever stops all moves stops this too."""
    add_actions([Change(0, 0, 0, False, 0, b"", 0, 0, 0, 0, 0, False, False)])


@prepared
def runs_in_hand(player_id: int, deal: str, rules: str, *, kinds: tuple[str, ...]) -> QuerySet[Run]:
    """Of this game, and of the one that the player was last busy with."""
    runs = Run.objects.filter(player=player_id, kind__in=kinds).exclude(merged_untouched=True, seq=0)
    in_hand = _in_hand(player_id, OuterRef("deal"), OuterRef("rules")).values("pk")
    last = Run.objects.filter(pk=Subquery(runs.order_by(*LATEST_FIRST).values("pk")[:1]))
    named = _in_hand(player_id, deal, rules).values("pk")
    return Run.objects.filter(pk__in=[Subquery(last.values_list(Subquery(in_hand))), Subquery(named)])


@prepared
def last_moved_in(player_id: int, kind: str) -> QuerySet[Run, tuple[Any, ...]]:
    runs = Run.objects.filter(player=player_id, kind=kind, seq__gt=0).order_by(*LATEST_FIRST)
    return runs.values_list("deal", "rules", "won_at", "set_aside")[:1]


@prepared
def run_with_key(key: str) -> QuerySet[Run]:
    return Run.objects.filter(key=key)


@prepared
def run_in_hand(player_id: int, deal: str, rules: str) -> QuerySet[Run]:
    return _in_hand(player_id, deal, rules)


def _in_hand(player_id: int, deal: str | OuterRef, rules: str | OuterRef) -> QuerySet[Run]:
    return Run.objects.filter(player=player_id, deal=deal, rules=rules, set_aside=False).order_by("-pk")[:1]


@prepared
def tries_of_game(player_id: int, deal: str, rules: str) -> QuerySet[Run]:
    return Run.objects.filter(player=player_id, deal=deal, rules=rules).order_by("pk")


def mark_active(run: Run) -> None:
    """Ends a silence. The page opens a run before it tells of a pause, so the length of that silence is kept."""
    silence_ms = max(run.silence_ms, (clock.now() - run.active_at) // timedelta(milliseconds=1))
    run.active_at, run.silence_ms = clock.now(), silence_ms
    statement = "UPDATE game_run SET active_at = %s, silence_ms = %s WHERE id = %s AND seq = %s AND revision = %s"
    execute(statement, run.active_at, silence_ms, run.pk, run.seq, run.revision)
    if run.active_day != run.active_at.date():
        run.active_day = run.active_at.date()
        mark_active_on(run.pk, run.active_day)


def mark_active_on(run_id: int, day: date) -> None:
    execute("UPDATE game_run SET active_day = %s WHERE id = %s", day, run_id)


def save_clock(run: Run) -> None:
    """Stores a pause, a resumption or a setting aside, and outdates the sockets' copies. The run is locked."""
    run.revision += 1
    columns = ", ".join(f"{column} = %s" for column in _CLOCK)
    statement = f"UPDATE game_run SET {columns}, breaks = %s, revision = %s WHERE id = %s"
    execute(statement, *(getattr(run, column) for column in _CLOCK), json.dumps(run.breaks), run.revision, run.pk)


def forget_restart(run_id: int) -> None:
    """Only a run's latest restart is linked to it."""
    execute("UPDATE game_run SET restart_of_id = NULL WHERE restart_of_id = %s", run_id)


def mark_won(run_id: int, won_at: datetime) -> None:
    execute("UPDATE game_run SET won_at = %s WHERE id = %s", won_at, run_id)

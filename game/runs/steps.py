"""Storing actions. A write holds only if the row still matches the socket's copy, so tabs cannot mix their moves."""

from datetime import timedelta
from functools import lru_cache

from django.db import connection, transaction

from game import clock, metrics
from game.models import JournalPage, Run
from game.models.lookup import newest
from game.models.prepared import execute, insert
from game.realtime.commits import write, write_together
from game.runs import journal
from game.runs.live import Step
from game.runs.signals import run_won


async def store(step: Step) -> bool:
    """True once the step is committed; False if the run was overtaken, given a hint, or handed to another player."""
    if step.fills_page or step.game.position.won:
        return await write(_store_milestone, step)
    return await write_together(_store_steps, step)


def _store_steps(steps: list[Step]) -> list[bool]:
    first_of_each_run = {step.run.id: step for step in reversed(steps)}
    if _update(list(first_of_each_run.values())) == len(steps):
        return [True] * len(steps)
    rows = Run.objects.filter(pk__in=first_of_each_run).values_list("pk", "player_id", "seq", "journal_tail")
    stored = {(pk, player_id, seq, bytes(tail)) for pk, player_id, seq, tail in rows}
    return [(step.run.id, step.run.player_id, step.run.seq + 1, step.journal_tail) in stored for step in steps]


def _store_milestone(step: Step) -> bool:
    if not _update([step._replace(journal_tail=b"") if step.fills_page else step]):
        return False
    if step.fills_page:
        number = step.run.seq // journal.PAGE_ENTRIES
        insert(JournalPage(run_id=step.run.id, number=number, entries=step.journal_tail))
    if step.game.position.won:
        run = newest(Run, id=step.run.id)
        assert run is not None
        run.won_at = run.started_at + timedelta(milliseconds=run.elapsed_ms)
        execute("UPDATE game_run SET won_at = %s WHERE id = %s", run.won_at, run.pk)
        run_won.send(Run, run=run)
        transaction.on_commit(metrics.WINS.inc)
    return True


def _update(steps: list[Step]) -> int:
    """One statement for all steps: with the ORM, or a statement for each, the writing costs more than the game."""
    now = connection.ops.adapt_datetimefield_value(clock.now())
    values: list[str | int | bytes | None] = [now, now]
    # In one order, so that two workers' commits do not wait for each other's rows.
    for run, _, game, elapsed_ms, tail in sorted(steps, key=lambda step: step.run.id):
        position = game.position
        values += (run.id, run.player_id, run.seq, run.hinted, tail)
        values += (elapsed_ms, game.moves, position.cards_home, len(position.reserve))
    with connection.cursor() as cursor:
        cursor.execute(_update_statement(len(steps), connection.vendor), values)
        updated: int = cursor.rowcount
    return updated


@lru_cache(maxsize=128)
def _update_statement(rows: int, vendor: str) -> str:
    values = ", ".join(["(%s, %s, %s, %s, %s, %s, %s, %s, %s)"] * rows)
    statement = f"""
        UPDATE game_run SET
            active_at = %s, first_move_at = COALESCE(first_move_at, %s), seq = seq + 1,
            journal_tail = step.column5, elapsed_ms = step.column6, moves = step.column7,
            cards_home = step.column8, reserve_left = step.column9,
            most_home = CASE WHEN step.column8 > most_home THEN step.column8 ELSE most_home END
        FROM (VALUES {values}) AS step
        WHERE id = step.column1 AND player_id = step.column2 AND seq = step.column3
            AND (hinted_at IS NOT NULL) = step.column4
    """
    # Django would make this change anew for each commit.
    return statement.replace("%s", "?") if vendor == "sqlite" else statement

"""Storing actions. A write holds only if the row still matches the socket's copy, so tabs cannot mix their moves."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from itertools import compress

from django.db import transaction

from game import clock, metrics
from game.models import JournalPage, Run
from game.queries.runs import Change, add_actions, mark_active_on, mark_won, run_with_key
from game.realtime.writer import Writer
from game.runs import journal
from game.runs.live import Step
from game.runs.signals import Further, got_further, run_won


async def store(writer: Writer, step: Step) -> bool:
    """True once the step is committed; False if the run has changed since the socket read it."""
    if step.fills_page or step.game.position.won:
        return await writer.write(store_alone, step)
    return await writer.write_together(_store_steps, step)


def _store_steps(steps: list[Step]) -> list[bool]:
    stored = _add_steps(steps)
    _note_new_day(compress(steps, stored))
    _tell_of_progress(compress(steps, stored))
    return stored


def _add_steps(steps: list[Step]) -> list[bool]:
    first_of_each_run = {step.run.id: step for step in reversed(steps)}
    if add_actions([*map(_change, first_of_each_run.values())]) == len(steps):
        return [True] * len(steps)
    rows = Run.objects.filter(pk__in=first_of_each_run).values_list("pk", "player_id", "seq", "journal_tail")
    stored = {(pk, player_id, seq, bytes(tail)) for pk, player_id, seq, tail in rows}
    return [(step.run.id, step.run.player_id, step.run.seq + 1, step.journal_tail) in stored for step in steps]


def store_alone(step: Step) -> bool:
    if not add_actions([_change(step._replace(journal_tail=b"") if step.fills_page else step)]):
        return False
    _note_new_day([step])
    if step.fills_page:
        number = step.run.seq // journal.PAGE_ENTRIES
        JournalPage.objects.create(run_id=step.run.id, number=number, entries=step.journal_tail)
    if step.game.position.won:
        [run] = run_with_key(step.run.key)
        run.won_at = run.started_at + timedelta(milliseconds=step.since_start_ms)
        mark_won(run.pk, run.won_at)
        step.run.mode.won(run)
        run_won.send(Run, run=run)
        transaction.on_commit(metrics.WINS.inc)
    else:
        _tell_of_progress([step])
    return True


def _note_new_day(steps: Iterable[Step]) -> None:
    """For a socket that has stayed open over midnight."""
    today = clock.now().date()
    for run in (step.run for step in steps if step.run.active_day != today):
        mark_active_on(run.id, today)
        transaction.on_commit(partial(setattr, run, "active_day", today))


def _tell_of_progress(steps: Iterable[Step]) -> None:
    if moves := [
        Further(step.run.player_id, step.run.day, step.game.position.cards_home)
        for step in steps
        if step.goes_further and step.run.day
    ]:
        got_further.send(Run, moves=moves)


def _change(step: Step) -> Change:
    run, game = step.run, step.game
    known = run.id, run.player_id, run.seq, run.hinted, run.revision
    progress = game.moves, game.position.cards_home, len(game.position.reserve)
    return Change(*known, step.journal_tail, step.elapsed_ms, *progress, step.paused_ms, step.page_timed, step.too_late)

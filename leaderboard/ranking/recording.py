"""Keeps entries and tallies true to the results. Each change locks the player's row, and no row that others share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from game import days, deals
from game.models import Player, Run
from game.models.lookup import locked_player
from game.models.prepared import execute, insert, prepared
from game.realtime import bus
from game.runs import journal
from game.runs.signals import run_started, run_won
from leaderboard import pace
from leaderboard.models import BoardName, Entry, Result
from leaderboard.ranking import fair_times, tally
from leaderboard.ranking.fair_times import Try
from leaderboard.ranking.tally import Cell
from leaderboard.signals import BOARDS_CHANGED

Tries = dict[date, list[Try]]

_COUNT_TRY = "UPDATE leaderboard_entry SET tries = tries + 1 WHERE player_id = %s AND day = %s AND board = %s"


@receiver(run_started)
def count_start(run: Run, **_: Any) -> None:
    day = run.day
    if day is None or run.started_at >= days.ends_at(day) or run.player.banned:
        return
    if not _another_try(run.player_id, run.deal, days.ends_at(day), run.pk):
        tally.add({Cell(day, tally.STARTED, not run.player.is_guest): 1})
    elif execute(_COUNT_TRY, run.player_id, day, BoardName.BEST.value):
        announce([day])


@receiver(run_won)
def record_win(run: Run, **_: Any) -> None:
    day = run.day
    if day is None or not run.in_time:
        return
    player = locked_player(run.player_id)
    before = tries_of(player, day)
    hand_moves = pace.hand_moves(journal.entries_of(run))
    is_held = not run.hinted_at and pace.is_too_fast(run.elapsed_ms, hand_moves)
    result = Result(
        run=run,
        day=day,
        status=Result.Status.HELD if is_held else Result.Status.ACCEPTED,
        after_hint=bool(_a_hinted_try(player.pk, run.deal)),
        hand_moves=hand_moves,
    )
    insert(result)
    _restate(player, day, _head_counts(player, before), tries_of(player, day))


@receiver(pre_delete, sender=Player)
def withdraw(instance: Player, **_: Any) -> None:
    """However a player comes to be deleted, the counts follow."""
    if player := Player.objects.select_for_update().filter(pk=instance.pk).first():
        _restate(player, None, _head_counts(player, tries_of(player)), {})


@contextmanager
def restating(player_id: int, day: date | None = None) -> Iterator[Player]:
    """A transaction for changing a player, or their results of one day. The boards follow when it ends."""
    with transaction.atomic():
        player = locked_player(player_id)
        counted = _head_counts(player, tries_of(player, day))
        yield player
        _restate(player, day, counted, tries_of(player, day))


def announce(changed: Iterable[date]) -> None:
    if names := sorted({day.isoformat() for day in changed}):
        bus.publish_on_commit(BOARDS_CHANGED, {"days": names})


def tries_of(player: Player, day: date | None = None) -> Tries:
    """The player's runs of each daily that were begun on the day itself."""
    runs = _tries_of_deal(player.pk, day.isoformat()) if day else _tries_of_dailies(player.pk)
    found: Tries = defaultdict(list)
    for attempt in sorted(map(Try._make, runs)):
        its_day = deals.day_of_deal(attempt.deal)
        if its_day and attempt.started_at < days.ends_at(its_day):
            found[its_day].append(attempt)
    return found


def _head_counts(player: Player, tries: Tries) -> Counter[Cell]:
    cells: Counter[Cell] = Counter()
    for day, attempts in () if player.banned else tries.items():
        cells[Cell(day, tally.STARTED, not player.is_guest)] = bool(attempts)
        cells[Cell(day, tally.SOLVED, not player.is_guest)] = any(attempt.is_solved for attempt in attempts)
    return cells


def _restate(player: Player, day: date | None, counted: Counter[Cell], tries: Tries) -> None:
    stored = _entries_of_day(player.pk, day) if day else player.entries.all()
    old = {_content(entry): entry for entry in stored}
    new = {
        _content(entry): entry
        for its_day, attempts in (() if player.banned else tries.items())
        for board, score in fair_times.scores(attempts).items()
        for entry in [Entry(day=its_day, board=board, player=player, registered=not player.is_guest, **score._asdict())]
    }
    gone = [entry for content, entry in old.items() if content not in new]
    come = [entry for content, entry in new.items() if content not in old]
    if gone:
        Entry.objects.filter(pk__in=[entry.pk for entry in gone]).delete()
    for entry in come:
        insert(entry)

    changes = _head_counts(player, tries)
    changes.update(map(cell_of, come))
    changes.subtract(map(cell_of, gone))
    changes.subtract(counted)
    tally.add(changes)
    announce([*(entry.day for entry in gone + come), *(cell.day for cell, change in changes.items() if change)])


def _content(entry: Entry) -> tuple[object, ...]:
    return entry.day, entry.board, entry.registered, entry.time_ms, entry.moves, entry.result_id, entry.tries


def cell_of(entry: Entry) -> Cell:
    return Cell(entry.day, entry.board, entry.registered, tally.bucket_of(entry.time_ms))


@prepared
def _another_try(player_id: int, deal: str, begun_before: datetime, run_id: int) -> QuerySet[Run, tuple[int]]:
    tries = Run.objects.filter(player=player_id, deal=deal, started_at__lt=begun_before)
    return tries.exclude(pk=run_id).values_list("pk")[:1]


@prepared
def _a_hinted_try(player_id: int, deal: str) -> QuerySet[Run, tuple[int]]:
    return Run.objects.filter(player=player_id, deal=deal, hinted_at__isnull=False).values_list("pk")[:1]


@prepared
def _tries_of_deal(player_id: int, deal: str) -> QuerySet[Run, tuple[Any, ...]]:
    return Run.objects.filter(player=player_id, deal=deal).values_list(*Try._fields)


@prepared
def _tries_of_dailies(player_id: int) -> QuerySet[Run, tuple[Any, ...]]:
    return Run.objects.filter(player=player_id, deal__contains="-").values_list(*Try._fields)


@prepared
def _entries_of_day(player_id: int, day: date) -> QuerySet[Entry]:
    return Entry.objects.filter(player=player_id, day=day)

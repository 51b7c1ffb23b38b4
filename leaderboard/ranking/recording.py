"""Keeps entries, played days and tallies true to the runs and results. Each change locks the player's row."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db import transaction

from game import days
from game.models import Player, Run
from game.queries.batches import padded
from game.queries.locks import locked_player
from game.realtime import bus
from game.runs import journal, pace
from game.runs.signals import Further
from leaderboard.models import Entry, PlayedDay, Result
from leaderboard.ranking import fair_times, result_queries, tally
from leaderboard.ranking.fair_times import DailyTry, Score
from leaderboard.ranking.tally import Cell
from leaderboard.signals import BOARDS_CHANGED, PAST_DAY_CHANGED, PLAYER_STARTED

Tries = dict[date, list[DailyTry]]
# An entry's day, board and score.
_Placing = tuple[date, str, Score]


class _Played(NamedTuple):
    """The columns of a PlayedDay that are derived."""

    home: int
    solved: bool
    began_at: datetime
    boards: int
    registered: bool
    banned: bool


class _OnBoards(NamedTuple):
    """A player's part in the boards, as read before a change. Deleting a run takes its entries along."""

    entry_ids: dict[_Placing, int]
    played: dict[date, _Played]
    counts: Counter[Cell]


def count_start(run: Run, **_: Any) -> None:
    day = run.day
    if day is None or run.started_at >= days.ends_at(day) or run.player.banned:
        return
    if not result_queries.another_try(run.player_id, run.deal, days.ends_at(day), run.pk):
        tally.add({Cell(day, tally.STARTED, not run.player.is_guest): 1})
        bus.publish_on_commit(PLAYER_STARTED, {})
    elif result_queries.count_try(run.player_id, day):
        announce([day])


def record_progress(moves: list[Further], **_: Any) -> None:
    """The first card makes the day a played one, and a day that is over may be stored in standings already.

    Other cards take a short cut, which locks only played days. It sends no notice: the live board rereads by itself.
    """
    today = days.today()
    homes = {move.player_id: move.home for move in sorted(moves) if move.day == today}
    known = result_queries.locked_progress(today, today.isoformat(), *padded(homes)) if homes else []
    raised: list[tuple[int, int]] = []
    changes: Counter[Cell] = Counter()
    for player_id, played_id, home_before, registered, banned, is_hinted in known:
        if homes[player_id] > home_before and not is_hinted:
            raised.append((played_id, homes[player_id]))
            changes[Cell(today, tally.ON_NO_BOARD, registered, home_before)] -= not banned
            changes[Cell(today, tally.ON_NO_BOARD, registered, homes[player_id])] += not banned
    result_queries.set_column(PlayedDay, "home", raised)
    tally.add(changes)
    for player_id, day in sorted({move[:2] for move in moves} - {(row[0], today) for row in known}):
        with updating_boards(player_id, day):
            pass


def record_win(run: Run, **_: Any) -> None:
    day = run.day
    if day is None or not run.in_time:
        return
    player = locked_player(run.player_id)
    before = _on_boards(player, day)
    entries = journal.entries_of(run)
    is_held = not run.hinted_at and pace.is_too_fast(run, entries)
    Result.objects.create(
        run=run,
        day=day,
        status=Result.Status.HELD if is_held else Result.Status.ACCEPTED,
        after_hint=bool(result_queries.a_hinted_try(player.pk, run.deal)),
        hand_moves=pace.hand_moves(entries),
    )
    _update_boards(player, before, tries_of(player, day))


def correct_first_solve(run: Run, **_: Any) -> None:
    """The player may have won on another device, before this one could tell of its pause."""
    if run.day and result_queries.entries_of_day(run.player_id, run.day):
        with updating_boards(run.player_id, run.day):
            pass


def remove_from_boards(instance: Player, **_: Any) -> None:
    """However a player comes to be deleted, the counts follow."""
    if player := Player.objects.select_for_update().filter(pk=instance.pk).first():
        _update_boards(player, _on_boards(player), {})


@contextmanager
def updating_boards(player_id: int, day: date | None = None) -> Iterator[Player]:
    """A transaction for changing a player, or their results of one day. The boards follow when it ends."""
    with transaction.atomic():
        player = locked_player(player_id)
        before, was_guest = _on_boards(player, day), player.is_guest
        yield player
        if player.is_guest != was_guest:
            player.entries.update(registered=was_guest)
        _update_boards(player, before, tries_of(player, day))


def count_as_account(guest: Player) -> None:
    """For a locked guest who is about to sign up. Moves wait for it, so unlike `updating_boards` it scores no day."""
    counts = _on_boards(guest).counts
    guest.entries.update(registered=True)
    guest.played_days.update(registered=True)
    changes = Counter({Cell(day, counter, True, bucket): count for (day, counter, _, bucket), count in counts.items()})
    changes.subtract(counts)
    _add_to_tally(changes)


def announce(changed: Iterable[date]) -> None:
    if names := sorted({day.isoformat() for day in changed}):
        bus.publish_on_commit(BOARDS_CHANGED, {"days": names})
        if names[0] < days.today().isoformat():
            bus.publish_on_commit(PAST_DAY_CHANGED, {})


def tries_of(player: Player, day: date | None = None) -> Tries:
    """The player's runs of each daily that were begun on the day itself."""
    runs = (
        result_queries.tries_of_deal(player.pk, day.isoformat()) if day else result_queries.tries_of_dailies(player.pk)
    )
    found: Tries = defaultdict(list)
    for attempt in sorted(map(DailyTry._make, runs)):
        its_day = date.fromisoformat(attempt.deal)
        if attempt.started_at < days.ends_at(its_day):
            found[its_day].append(attempt)
    return found


def _head_counts(player: Player, started: Iterable[date], played: dict[date, _Played]) -> Counter[Cell]:
    """All that the tally holds of a player, but for their entries."""
    registered = not player.is_guest
    cells = Counter(Cell(day, tally.STARTED, registered) for day in started)
    for day, one in played.items():
        cells[Cell(day, tally.SOLVED, registered)] = one.solved
        if one.boards < len(tally.BY_BOARDS):
            cells[Cell(day, tally.BY_BOARDS[one.boards], registered, one.home)] = 1
    return Counter() if player.banned else cells


def _on_boards(player: Player, day: date | None = None) -> _OnBoards:
    rows = result_queries.entries_of_day(player.pk, day) if day else result_queries.entries_of_all_days(player.pk)
    entries = {(its_day, board, Score(*score)): pk for pk, its_day, board, *score in rows}
    rows = result_queries.locked_played_day(player.pk, day) if day else result_queries.locked_played_days(player.pk)
    played = {its_day: _Played(*columns) for its_day, *columns in rows}
    counts = _head_counts(player, _days_started(player, day), played)
    counts.update(_cell(placing, not player.is_guest) for placing in entries)
    return _OnBoards(entries, played, counts)


def _days_started(player: Player, day: date | None) -> set[date]:
    """The keys of `tries_of`, which takes several times as long."""
    rows = result_queries.starts_of_deal(player.pk, str(day)) if day else result_queries.starts_of_dailies(player.pk)
    starts = ((date.fromisoformat(deal), started_at) for deal, started_at in rows)
    return {its_day for its_day, started_at in starts if started_at < days.ends_at(its_day)}


def _update_boards(player: Player, before: _OnBoards, tries: Tries) -> None:
    registered = not player.is_guest
    placings = [
        (day, board, score)
        for day, attempts in (() if player.banned else tries.items())
        for board, score in fair_times.scores(attempts).items()
    ]
    gone = before.entry_ids.keys() - placings
    come = [placing for placing in placings if placing not in before.entry_ids]
    if gone:
        Entry.objects.filter(pk__in=[before.entry_ids[placing] for placing in gone]).delete()
    result_queries.add_entries([(player.pk, registered, day, str(board), *score) for day, board, score in come])

    boards = Counter(day for day, _board, _score in placings)
    played = {
        day: _Played(*reach, boards[day], registered, player.banned)
        for day, attempts in tries.items()
        if (reach := fair_times.reach(attempts))
    }
    _store_played(player, before.played, played)

    changes = _head_counts(player, tries, played)
    changes.update(_cell(placing, registered) for placing in placings)
    changes.subtract(before.counts)
    _add_to_tally(changes, also_changed={placing[0] for placing in [*gone, *come]})


def _add_to_tally(changes: Counter[Cell], also_changed: Iterable[date] = ()) -> None:
    changed_days = {*also_changed, *(cell.day for cell, change in changes.items() if change)}
    changes.update(Cell(changed, tally.CHANGES, registered=False) for changed in changed_days)
    tally.add(changes)
    announce(changed_days)


def _store_played(player: Player, before: dict[date, _Played], played: dict[date, _Played]) -> None:
    if gone := before.keys() - played.keys():
        player.played_days.filter(day__in=gone).delete()
    result_queries.store_played([(player.pk, day, *one) for day, one in played.items() if one != before.get(day)])


def _cell(placing: _Placing, registered: bool) -> Cell:
    day, board, score = placing
    return Cell(day, board, registered, tally.bucket_of(score.time_ms))

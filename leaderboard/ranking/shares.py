"""A player's share of many days' boards, changed in a few statements. For days whose results stay as they are.

Each function runs in a transaction that has locked the player.
"""

from collections import Counter
from collections.abc import Collection
from datetime import date

from django.db.models import QuerySet

from game import days
from game.models import Player, Run
from game.models.run import DAILY
from leaderboard.models import Entry, Result
from leaderboard.ranking import recording, tally
from leaderboard.ranking.tally import Cell


def withdraw(player: Player, of_days: Collection[date]) -> None:
    """Ahead of deleting the player's runs of these days."""
    _move(player, of_days, registered=None)


def hand_over(guest: Player, heir: Player, of_days: Collection[date]) -> None:
    """Ahead of moving the guest's runs of these days. The heir has none, and is banned only if the guest is."""
    _move(guest, of_days, registered=not heir.is_guest)
    _entries(guest, of_days).update(player=heir, registered=not heir.is_guest)


def register(guest: Player) -> None:
    """Ahead of giving the guest an account."""
    _move(guest, None, registered=True)
    guest.entries.update(registered=True)


def _move(player: Player, of_days: Collection[date] | None, *, registered: bool | None) -> None:
    was_registered = not player.is_guest
    share = [] if player.banned else _share(player, of_days)
    changes: Counter[Cell] = Counter()
    for day, counter, bucket in share:
        changes[Cell(day, counter, was_registered, bucket)] -= 1
        if registered is not None:
            changes[Cell(day, counter, registered, bucket)] += 1
        changes[Cell(day, tally.CHANGES, registered=False)] = 1
    tally.add(changes)
    recording.announce(day for day, _counter, _bucket in share)


def _share(player: Player, of_days: Collection[date] | None) -> list[tuple[date, str, int]]:
    """Each count that has the player in it: its day, its counter and its bucket."""
    runs = Run.objects.filter(player=player, kind=DAILY)
    runs = runs if of_days is None else runs.filter(deal__in=[day.isoformat() for day in of_days])
    heads = set()
    for deal, started_at, status in runs.values_list("deal", "started_at", "result__status"):
        if started_at < days.ends_at(day := date.fromisoformat(deal)):
            heads.add((day, tally.STARTED, 0))
            if status == Result.Status.ACCEPTED:
                heads.add((day, tally.SOLVED, 0))
    entries = _entries(player, of_days).values_list("day", "board", "time_ms")
    return [*heads, *((day, board, tally.bucket_of(time_ms)) for day, board, time_ms in entries)]


def _entries(player: Player, of_days: Collection[date] | None) -> QuerySet[Entry]:
    return player.entries.all() if of_days is None else player.entries.filter(day__in=of_days)

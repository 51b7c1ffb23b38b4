"""Moving or deleting some of a player's history. After each batch, all that is stored is consistent."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from game import days, modes
from game.models import Player, Run
from game.models.run import DAILY
from game.runs import journal
from game.runs.earlier import most_home_within
from game.runs.timing import turn_to
from leaderboard.models import Result
from leaderboard.ranking import recording
from leaderboard.statistics import daily_streak


class RunRow(NamedTuple):
    pk: int
    kind: str
    deal: str
    set_aside: bool


class Batch:
    """The deals of some tries. A set-aside try that nothing counts goes alone, since a deal may have many."""

    def __init__(self, tries: Iterable[RunRow]) -> None:
        self.spare_runs: list[int] = []
        self.deals_by_kind: dict[str, set[str]] = defaultdict(set)
        for one in tries:
            if one.set_aside and modes.installed[one.kind].prunable:
                self.spare_runs.append(one.pk)
            else:
                self.deals_by_kind[one.kind].add(one.deal)
        self.deals = [deal for deals in self.deals_by_kind.values() for deal in deals]
        self.days = sorted(map(date.fromisoformat, self.deals_by_kind.get(DAILY, ())))

    def runs_of(self, *player_ids: int) -> QuerySet[Run]:
        of_deals = Run.objects.filter(player__in=player_ids, deal__in=self.deals).values("pk")
        spare = Run.objects.filter(pk__in=self.spare_runs).values("pk")
        return Run.objects.filter(pk__in=of_deals.union(spare, all=True))


def tries_in(runs: QuerySet[Run]) -> list[RunRow]:
    return list(map(RunRow._make, runs.values_list(*RunRow._fields)))


def erase(player: Player, batch: Batch) -> None:
    """The player and the batch's runs are locked."""
    for kind, deals in batch.deals_by_kind.items():
        modes.installed[kind].hand_over(player, None, deals)
    for day in batch.days:
        with recording.updating_boards(player.pk, day):
            player.runs.filter(deal=day.isoformat()).only("pk").delete()
    batch.runs_of(player.pk).only("pk").delete()


def move(guest: Player, heir: Player, batch: Batch) -> None:
    """Both are locked, with their runs of the batch."""
    mark_untouched(batch.runs_of(guest.pk))
    shared = set(heir.runs.filter(deal__in=batch.deals).values_list("deal", flat=True))
    if shared:
        _keep_furthest(guest, heir, shared)
    own_days = dict(guest.played_days.filter(day__in=batch.days).exclude(own_day=None).values_list("day", "own_day"))
    for day in batch.days:
        with recording.updating_boards(heir.pk, day), recording.updating_boards(guest.pk, day):
            if day.isoformat() in shared:
                _mark_wins_after_hints(day, of=guest, hinted=heir)
                _mark_wins_after_hints(day, of=heir, hinted=guest)
                _note_home_at_first_hint(Run.objects.filter(player__in=[guest, heir], deal=day.isoformat()))
            guest.runs.filter(deal=day.isoformat()).update(player=heir)
        if day in own_days:
            heir.played_days.filter(day=day, own_day=None).update(own_day=own_days[day])
    if batch.days:
        daily_streak.forget(heir)
    batch.runs_of(guest.pk).update(player=heir)
    for kind, deals in batch.deals_by_kind.items():
        modes.installed[kind].hand_over(guest, heir, deals)


def mark_untouched(runs: QuerySet[Run]) -> None:
    """A deal that was only opened must not become the current game on other devices. Today's clock runs, though."""
    runs.filter(seq=0).exclude(deal=days.today().isoformat()).update(merged_untouched=True)


def _mark_wins_after_hints(day: date, of: Player, hinted: Player) -> None:
    hints = Run.objects.filter(player=hinted, deal=day.isoformat(), hinted_at__lte=OuterRef("run__won_at"))
    wins = Result.objects.filter(run__in=of.runs.filter(deal=day.isoformat()))
    wins.filter(Exists(hints)).update(after_hint=True)


def _note_home_at_first_hint(tries: QuerySet[Run]) -> None:
    """The earlier of two players' first hints becomes that of both."""
    first = tries.exclude(hinted_at=None).order_by("hinted_at").first()
    if first is None or first.hinted_at is None:
        return
    for run in tries.exclude(player=first.player_id):
        since_start_ms = (first.hinted_at - run.started_at) // timedelta(milliseconds=1)
        home = most_home_within(since_start_ms, run.new_game(), journal.entries_of(run), run.breaks)
        tries.filter(pk=run.pk).update(
            home_at_hint=run.most_home if (run.won_at or run.active_at) < first.hinted_at else home
        )


def _keep_furthest(one: Player, other: Player, deals: Collection[str]) -> None:
    """Of each of these deals, which both have played, one run resumes."""
    in_hand = Run.objects.filter(player__in=[one, other], deal__in=deals, set_aside=False)
    for _game, of_game in groupby(in_hand.order_by("deal", "rules", "pk"), lambda run: (run.deal, run.rules)):
        runs = list(of_game)
        furthest = max({run.player_id: run for run in runs}.values(), key=_progress)
        turn_to(furthest.pk, runs)


def _progress(run: Run) -> tuple[int, ...]:
    """A game in progress goes before one that is won, and that before one that was only opened."""
    return run.won_at is None and run.seq > 0, run.most_home, run.moves, run.pk

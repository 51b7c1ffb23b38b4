"""Moving or deleting a player's history, a part at a time. After each part, all that is stored is consistent."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from django.db.models import Exists, OuterRef, QuerySet

from game import days, modes
from game.models import Player, Run
from game.models.run import DAILY
from game.runs.timing import turn_to
from leaderboard.models import Result
from leaderboard.ranking import recording, shares

# In runs, of which moving is quicker than deleting. A deal's results count extra, and a day's recount far more.
SIZE_TO_MOVE, SIZE_TO_ERASE = 500, 250
SIZE_OF_RESULTS, SIZE_OF_SHARING, SIZE_OF_RECOUNT = 8, 2, 200
# The player may be playing these in another tab, so they are in no part.
LATEST_DEALS = 3


@dataclass
class Part:
    # By kind.
    deals: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    # Tries that were set aside and that nothing counts, which can go ahead of their deal.
    spare_runs: list[int] = field(default_factory=list)

    @property
    def keys(self) -> list[str]:
        return [deal for of_kind in self.deals.values() for deal in of_kind]

    @property
    def days(self) -> list[date]:
        return [date.fromisoformat(deal) for deal in self.deals.get(DAILY, ())]

    def runs_of(self, *player_ids: int) -> QuerySet[Run]:
        runs = Run.objects.filter(player__in=player_ids)
        return runs.filter(pk__in=self.spare_runs) if self.spare_runs else runs.filter(deal__in=self.keys)


def parts_of(player: Player, heir: Player | None) -> Iterator[Part]:
    """All but the latest deals, the oldest first. It takes no lock."""
    tries: dict[tuple[str, str], int] = {}
    spare_runs = []
    rows = player.runs.order_by("active_at", "pk").values_list("pk", "kind", "deal", "set_aside")
    for run_id, kind, deal, set_aside in rows:
        if set_aside and modes.installed[kind].prunable:
            spare_runs.append(run_id)
        else:
            tries[kind, deal] = tries.pop((kind, deal), 0) + 1
    full_size = SIZE_TO_MOVE if heir else SIZE_TO_ERASE
    for first in range(0, len(spare_runs), full_size):
        yield Part(spare_runs=spare_runs[first : first + full_size])

    shared = set(heir.runs.values_list("deal", flat=True)) if heir else set()
    bans_differ = heir is not None and heir.banned != player.banned
    part, size = Part(), 0
    for (kind, deal), count in list(tries.items())[:-LATEST_DEALS]:
        part.deals[kind].append(deal)
        if modes.installed[kind].prunable:
            size += count + (SIZE_OF_SHARING if deal in shared else 0)
        else:
            size += count + (SIZE_OF_RECOUNT if deal in shared or (bans_differ and kind == DAILY) else SIZE_OF_RESULTS)
        if size >= full_size:
            yield part
            part, size = Part(), 0
    if part.deals:
        yield part


def rest_of(player: Player) -> Part:
    part = Part()
    for kind, deal in player.runs.values_list("kind", "deal").distinct():
        part.deals[kind].append(deal)
    return part


def erase(player: Player, part: Part) -> None:
    """The player and the part's runs are locked."""
    if part.days:
        shares.withdraw(player, part.days)
    for kind, deals in part.deals.items():
        modes.installed[kind].hand_over(player, None, deals)
    part.runs_of(player.pk).only("pk").delete()


def move(guest: Player, heir: Player, part: Part) -> None:
    """Both are locked, with their runs of the part."""
    shared = set(part.runs_of(heir.pk).values_list("deal", flat=True))
    recounted = [day for day in part.days if day.isoformat() in shared or guest.banned != heir.banned]
    if plain := set(part.days).difference(recounted):
        shares.hand_over(guest, heir, plain)
    mark_untouched(part.runs_of(guest.pk))
    if shared:
        _keep_furthest(guest, heir, shared)
    for day in recounted:
        with recording.updating_boards(heir.pk, day), recording.updating_boards(guest.pk, day):
            _mark_wins_after_hints(day, of=guest, hinted=heir)
            _mark_wins_after_hints(day, of=heir, hinted=guest)
            guest.runs.filter(deal=day.isoformat()).update(player=heir)
    part.runs_of(guest.pk).update(player=heir)
    for kind, deals in part.deals.items():
        modes.installed[kind].hand_over(guest, heir, deals)


def mark_untouched(runs: QuerySet[Run]) -> None:
    """A deal that was only opened must not become the current game on other devices. Today's clock runs, though."""
    runs.filter(seq=0).exclude(deal=days.today().isoformat()).update(merged_untouched=True)


def _mark_wins_after_hints(day: date, of: Player, hinted: Player) -> None:
    hints = Run.objects.filter(player=hinted, deal=day.isoformat(), hinted_at__lte=OuterRef("run__won_at"))
    wins = Result.objects.filter(run__in=of.runs.filter(deal=day.isoformat()))
    wins.filter(Exists(hints)).update(after_hint=True)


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

"""Merging a guest into another player, or deleting a player, without holding up anybody else.

One transaction stores the decision, as a Departure. The history then goes in short ones, and the player in the last.
Any process can take over at any point, so the decision is carried out whole even if the one that took it dies.
"""

import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from game import clock, days, modes
from game.models import Player, Run
from game.models.run import DAILY
from game.players.signing_out import sign_out
from game.players.sockets import IDENTITY_CHANGED, SIGNED_OUT, end_sockets
from game.queries.locks import lock_account, lock_players_and_runs
from game.queries.runs import LATEST_FIRST
from game.realtime.bus import publish_on_commit
from game.realtime.services import Services
from game.refusals import Unavailable
from leaderboard.accounts import history, moderation_log
from leaderboard.models import Departure, Result
from leaderboard.ranking import recording
from leaderboard.ranking.fair_times import BASE_CARD
from leaderboard.signals import players_merging

# Of the bus: a departure has begun.
TOPIC = "departure"
# Nobody has worked on it for this long, so its process has died.
DESERTED_AFTER = timedelta(seconds=2)
# Others' moves wait for a step, so it stops after the batch in which its time runs out.
STEP_SECONDS = 0.04
RUNS_PER_BATCH = 10
MOST_RUNS_PER_STEP = 300
SHORTEST_PAUSE_SECONDS = 0.01
LATEST_DEALS = 3

BUSY = _("The server is still busy with that. Reload this page in a moment.")

# Held over a step and its pause, so that two departures do not fill each other's pauses.
_turn = threading.Lock()


def is_departing(*players: Player) -> bool:
    return Departure.objects.filter(player__in=players).exists()


def begin(player: Player, heir: Player | None, admitted: str = "") -> None:
    """Both are locked. Without an heir the player is deleted. Call `finish` after the commit."""
    if is_departing(player, *filter(None, [heir])):
        raise Unavailable(BUSY)
    Departure.objects.create(player=player, heir=heir, admitted=admitted)
    publish_on_commit(TOPIC, {})
    if heir and player.banned and not heir.banned:
        hidden = _hide_results(player)
        moderation_log.note(heir, f"Took over the games of the banned guest {player.name}. Results hidden: {hidden}.")


def finish(player_id: int) -> None:
    """Returns when the player is gone, or at once if they are not departing. Safe to run in several places at once."""
    departure = Departure.objects.select_related("player", "heir").filter(pk=player_id).first()
    if departure is None:
        return
    for earlier_id in Departure.objects.filter(heir=player_id).values_list("pk", flat=True):
        finish(earlier_id)
    runs = Run.objects.filter(player=player_id)
    # The player may be playing in another tab, so their latest deals and any new ones wait for the last step.
    latest = list(runs.filter(set_aside=False).order_by(*LATEST_FIRST).values_list("deal", flat=True)[:LATEST_DEALS])
    newest_id = runs.aggregate(id=Max("pk"))["id"] or 0
    older = runs.filter(pk__lte=newest_id).exclude(Q(deal__in=latest) & ~Q(set_aside=True, kind__in=_prunable_kinds()))
    while Departure.objects.filter(pk=player_id).exists():
        _take_turn(partial(_step, departure, older.order_by("pk")))


async def finish_deserted(services: Services) -> datetime | None:
    """A job. It looks again for as long as any departure is under way, since that one's process may yet die."""
    return await services.read(_finish_deserted)


def _finish_deserted() -> datetime | None:
    now = clock.now()
    deserted = Departure.objects.exclude(worked_at__range=(now - DESERTED_AFTER, now + DESERTED_AFTER))
    for player_id in deserted.values_list("pk", flat=True):
        finish(player_id)
    return clock.now() + DESERTED_AFTER if Departure.objects.exists() else None


def _take_turn(step: Callable[[], None]) -> None:
    """Then pauses. SQLite's other writers only poll for the lock, more slowly the longer they have waited."""
    with _turn:
        with transaction.atomic():
            began_at = time.monotonic()
            step()
        time.sleep(SHORTEST_PAUSE_SECONDS + (time.monotonic() - began_at) / 2)


def _step(departure: Departure, older: QuerySet[Run]) -> None:
    """Hands over the oldest runs, for as long as a step may last. Once those are gone, it takes all the rest."""
    deadline = time.monotonic() + STEP_SECONDS
    player_ids = [departure.pk, *filter(None, [departure.heir_id])]
    lock_account((departure.heir or departure.player).user_id)
    tries = history.tries_in(older[:MOST_RUNS_PER_STEP])
    runs = Run.objects.filter(player=departure.pk)
    affected = history.Batch(tries or history.tries_in(runs)).runs_of(*player_ids)
    players = lock_players_and_runs(*player_ids, runs=affected)
    if not Departure.objects.filter(pk=departure.pk).update(worked_at=clock.now()):
        return
    player, heir = players[departure.pk], players.get(departure.heir_id or 0)
    if not tries:
        _conclude(player, heir, departure.admitted)
    for first in range(0, len(tries), RUNS_PER_BATCH):
        _hand_over(player, heir, tries[first : first + RUNS_PER_BATCH])
        if time.monotonic() > deadline:
            break


def _hand_over(player: Player, heir: Player | None, tries: list[history.RunRow]) -> None:
    if heir:
        history.move(player, heir, history.Batch(tries))
    else:
        history.erase(player, history.Batch(tries))


def _conclude(player: Player, heir: Player | None, admitted: str) -> None:
    if heir and player.banned and not heir.banned:
        _hide_results(player)  # Those that have come since the beginning.
    _hand_over(player, heir, history.tries_in(player.runs.all()))
    if not all(mode.hand_over(player, heir, None) for mode in modes.installed.values()):
        return
    if heir:
        _merge(player, heir, admitted)
    else:
        end_sockets(SIGNED_OUT, player_id=player.pk)
        (player.user or player).delete()
    recording.announce([days.today()])


def _prunable_kinds() -> list[str]:
    return [kind for kind, mode in modes.installed.items() if mode.prunable]


def _merge(guest: Player, heir: Player, admitted: str) -> None:
    heir.private |= guest.private
    heir.options = guest.options | heir.options
    heir.created_at = min(heir.created_at, guest.created_at)
    heir.save()
    players_merging.send(Player, guest=guest, account=heir)
    _move_devices(guest, heir, admitted)
    end_sockets(IDENTITY_CHANGED, player_id=guest.pk)
    guest.delete()


def _hide_results(guest: Player) -> int:
    """Whoever signs in at a shared computer need not be who was banned there. A moderator can restore each result."""
    hidden = Result.objects.filter(run__player=guest).update(status=Result.Status.HIDDEN)
    guest.runs.filter(kind=DAILY, result=None).update(home_at_close=BASE_CARD)
    hidden += guest.runs.filter(shared=True).update(shared=False)
    # A contest's result is hidden as it is handed over.
    contests = [kind for kind, mode in modes.installed.items() if mode.shared_clock]
    return hidden + guest.runs.filter(kind__in=contests).values("deal").distinct().count()


def _move_devices(guest: Player, heir: Player, admitted: str) -> None:
    # Nobody let the others into an account.
    leaving = [] if heir.is_guest else list(guest.devices.exclude(browser=admitted).values_list("pk", flat=True))
    guest.devices.update(player=heir)
    sign_out(heir.devices.filter(pk__in=leaving), IDENTITY_CHANGED)

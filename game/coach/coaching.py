""" "Coach me": honest help on a deal that is still secret, at the price of ranking on it."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from game import clock, days, modes
from game.coach.models import Coaching
from game.models import Player, Run
from game.players.visitor import Visitor
from game.queries.locks import locked_player
from game.queries.rows import newest
from game.refusals import Illegal
from game.runs.finding import own_run

ONLY_THE_OPEN_DAILY = _("“Coach me” is for an unfinished game of a daily that has not closed.")


def is_coached(player_id: int, deal: str) -> bool:
    return newest(Coaching, player_id=player_id, deal=deal) is not None


def begin(visitor: Visitor, run_key: str) -> Run:
    """Runs inside a transaction, and can safely run twice."""
    run = own_run(visitor, run_key)
    if is_coached(run.player_id, run.deal):
        return run
    mode = modes.of(run)
    if run.won_at or not (mode.offers_coaching and mode.is_secret(run.deal)):
        raise Illegal(ONLY_THE_OPEN_DAILY)
    tries = Run.objects.filter(player=run.player_id, deal=run.deal)
    list(tries.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    # A restart holds this lock too, so its run is either marked here or finds the coaching.
    player = locked_player(run.player_id)
    coaching, _made = Coaching.objects.get_or_create(player=player, deal=run.deal, defaults={"since": clock.now()})
    tries.filter(hinted_at=None, won_at=None).update(hinted_at=coaching.since)
    run.refresh_from_db()
    return run


def mark_restart(run: Run, **_: object) -> None:
    """A first try cannot have been coached, so a crowd that presses Start costs no query."""
    mode = modes.of(run)
    if run.restart_of_id and mode.offers_coaching and mode.is_secret(run.deal) and is_coached(run.player_id, run.deal):
        run.hinted_at = run.started_at
        Run.objects.filter(pk=run.pk).update(hinted_at=run.hinted_at)


def merge(guest: Player, account: Player, **_: object) -> None:
    """The account has the runs of both by now. What one was coached on counts for the other's later wins too."""
    for theirs in guest.coachings.all():
        own, _made = account.coachings.get_or_create(deal=theirs.deal, defaults={"since": theirs.since})
        account.coachings.filter(pk=own.pk, since__gt=theirs.since).update(since=theirs.since)
    for coaching in account.coachings.all():
        mode, key = modes.find(coaching.deal)
        later = Q(won_at__gte=coaching.since)
        if day := mode.day(key):
            later &= Q(won_at__lt=days.closes_at(day))
        if mode.is_secret(key):
            later |= Q(won_at=None)
        account.runs.filter(later, deal=key, hinted_at=None).update(hinted_at=coaching.since)


def export(player: Player, **_: object) -> dict[str, Any]:
    return {"coached": list(player.coachings.order_by("since").values("deal", "since"))}

"""The days on which a player was coached, which release 1.1 allowed. Nothing adds to them any more.

A site may be upgraded, or restored, on such a day. Until it closes, that player's wins of it still count as hinted.
"""

from typing import Any

from django.db.models import Q

from game import days, modes
from game.coach.queries import coaching_on
from game.models import Player, Run


def mark_restart(run: Run, **_: object) -> None:
    """A first try cannot have been coached, so a crowd that presses Start costs no query."""
    if run.restart_of_id and run.can_rank and coaching_on(run.player_id, run.deal):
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

"""Keeps a guest's place in cups when they sign in, and frees that of a player who is deleted."""

from django.db.models import Q

from game.cups import lifecycle
from game.cups.models import Cup
from game.models import Player
from game.queries.locks import lock_rows


def move_entries(guest: Player, account: Player) -> None:
    """Where both entered, one entry stays. It is removed only if both were."""
    own, accounts = guest.cup_entries.all(), account.cup_entries.all()
    cups = Cup.objects.filter(pk__in=own.values("cup"))
    lock_rows(cups)
    if guest.banned == account.banned:
        cups = cups.filter(Q(due_at__isnull=False) | Q(pk__in=accounts.values("cup")))
    affected = list(cups.order_by("pk").values_list("pk", flat=True))
    accounts.filter(removed=True, cup__in=own.values("cup")).delete()
    own.filter(cup__in=accounts.values("cup")).delete()
    own.update(player=account)
    guest.cups.update(organiser=account)
    for cup_id in affected:
        lifecycle.advance(cup_id, rescore=True)


def stop_waiting_for(leaver: Player) -> None:
    """For a player who is being deleted."""
    awaited = leaver.cup_entries.filter(removed=False, cup__due_at__isnull=False)
    for cup_id in awaited.order_by("cup").values_list("cup", flat=True):
        lifecycle.take_out(lifecycle.lock(cup_id), leaver.pk)

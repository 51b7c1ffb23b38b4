"""Keeps a guest's duels and rating when they sign in."""

from game.duels import notices, ratings
from game.duels.models import Duel, Duelist, Opponent, Outcome, Search
from game.models import Player


def merge(guest: Player, account: Player) -> None:
    """The rating becomes what all of their duels give, in the order in which they were played."""
    if not Search.objects.filter(player=account).exists():
        Search.objects.filter(player=guest).update(player=account)
    Search.objects.filter(invited=guest).update(invited=account)
    own = Duel.objects.filter(pk__in=guest.duelists.values("duel"))
    duel_ids = list(own.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    for duel_id in account.duelists.filter(duel__in=own).values_list("duel", flat=True):
        _undo_meeting(duel_id)
    guest.duelists.update(player=account)
    guest.duel_outcomes.update(player=account)
    Outcome.objects.filter(opponent=guest).update(opponent=account)
    Duel.objects.filter(invited=guest).update(invited=account)
    Duel.objects.filter(invited=account, duelists__player=account, met_at=None).update(invited=None)
    if duel_ids:
        ratings.work_out_anew([account.pk])
        playing = Duelist.objects.filter(duel__in=account.duelists.filter(lasted_ms=None).values("duel"))
        notices.announce([account.pk, *playing.values_list("player", flat=True)])


def _undo_meeting(duel_id: int) -> None:
    """Nobody beats themselves: only a run that was recorded before the two met stays."""
    first, second = Duelist.objects.filter(duel=duel_id).order_by("pk")
    second.delete()
    first.outcomes.exclude(against=Opponent.BOT).delete()
    Duel.objects.filter(pk=duel_id).update(settled=True)
    if first.against == Opponent.LIVE:
        first.delete()

"""Keeps a guest's duels and rating when they sign in."""

from django.db.models import QuerySet

from game.duels import notices, ratings
from game.duels.models import Duel, Duelist, DuelOutcome, DuelSearch, Opponent, Rating
from game.models import Player


def merge(guest: Player, account: Player) -> None:
    """The rating becomes what all of their duels give, in the order in which they were played."""
    if not DuelSearch.objects.filter(player=account).exists():
        DuelSearch.objects.filter(player=guest).update(player=account)
    DuelSearch.objects.filter(invited=guest).update(invited=account)
    had_duels = merge_duels(guest, account, Duel.objects.filter(pk__in=guest.duelists.values("duel")))
    DuelOutcome.objects.filter(opponent=guest).update(opponent=account)
    Duel.objects.filter(invited=guest).update(invited=account)
    Duel.objects.filter(invited=account, duelists__player=account, met_at=None).update(invited=None)
    # Rated duels that have moved ahead of the rest have left the guest's rating behind.
    if had_duels or Rating.objects.filter(player=guest).exists():
        ratings.work_out_anew([account.pk])
        playing = Duelist.objects.filter(duel__in=account.duelists.filter(lasted_ms=None).values("duel"))
        notices.announce([account.pk, *playing.values_list("player", flat=True)])


def merge_duels(guest: Player, account: Player, duels: QuerySet[Duel]) -> bool:
    """Leaves the rating as it is. False if there are no such duels."""
    duel_ids = list(duels.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    guests = guest.duelists.filter(duel__in=duel_ids)
    for duel_id in account.duelists.filter(duel__in=guests.values("duel")).values_list("duel", flat=True):
        _undo_meeting(duel_id)
    DuelOutcome.objects.filter(duelist__in=guests).update(player=account)
    guests.update(player=account)
    outcomes_against(guest, duel_ids).update(opponent=account)
    return bool(duel_ids)


def outcomes_against(player: Player, duel_ids: list[int]) -> QuerySet[DuelOutcome]:
    """Found from the duels, since SQLite would go through all of the player's."""
    of_duels = DuelOutcome.objects.filter(duelist__duel__in=duel_ids).values_list("pk", "opponent")
    return DuelOutcome.objects.filter(pk__in=[pk for pk, opponent_id in of_duels if opponent_id == player.pk])


def _undo_meeting(duel_id: int) -> None:
    """Nobody beats themselves: only a run that was recorded before the two met stays."""
    first, second = Duelist.objects.filter(duel=duel_id).order_by("pk")
    second.delete()
    first.outcomes.exclude(against=Opponent.BOT).delete()
    Duel.objects.filter(pk=duel_id).update(settled=True)
    if first.against == Opponent.LIVE:
        first.delete()

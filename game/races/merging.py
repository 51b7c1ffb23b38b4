"""Keeps a guest's place in rooms and races when they sign in."""

from game.contests.models import Status
from game.models import Player
from game.races import rooms
from game.races.models import Racer, Room, Seat


def merge(guest: Player, account: Player) -> None:
    """Gives the guest's seats and races to the account. Where both took part, the better of the two stays."""
    room_ids = list(guest.seats.values_list("room", flat=True))
    list(Room.objects.filter(pk__in=room_ids).order_by("pk").select_for_update(no_key=True).values_list("pk"))

    for kept in Seat.objects.filter(player=account, room__in=room_ids):
        other = Seat.objects.get(player=guest, room=kept.room_id)
        kept.score, kept.present_until = max(kept.score, other.score), max(kept.present_until, other.present_until)
        kept.left = kept.left and other.left
        kept.save()
        other.delete()
    guest.seats.update(player=account)

    if guest.banned and not account.banned:
        guest.racers.filter(race__in=account.racers.values("race")).delete()
    for own in Racer.objects.filter(player=account, race__racers__player=guest):
        pair = (own, Racer.objects.get(player=guest, race=own.race_id))
        # Signing in must not clear a result that is held or hidden.
        max(pair, key=lambda racer: (racer.status == Status.ACCEPTED, racer.place or 0, racer.gave_up)).delete()
    guest.racers.update(player=account)
    rooms.announce(*room_ids)

"""Keeps a guest's place in rooms and races when they sign in."""

from collections.abc import Collection

from game.contests.models import Status
from game.models import Player
from game.races import rooms
from game.races.models import Race, Room, Seat


def merge(guest: Player, account: Player) -> None:
    """Gives the guest's seats and races to the account. Where both took part, the better of the two stays."""
    room_ids = list(guest.seats.values_list("room", flat=True))
    _lock_rooms(room_ids)

    for kept in Seat.objects.filter(player=account, room__in=room_ids):
        other = Seat.objects.get(player=guest, room=kept.room_id)
        kept.score, kept.present_until = max(kept.score, other.score), max(kept.present_until, other.present_until)
        kept.left = kept.left and other.left
        kept.save()
        other.delete()
    guest.seats.update(player=account)

    _merge_racers(guest, account, list(guest.racers.values_list("race", flat=True)))
    rooms.announce(*room_ids)


def merge_races(guest: Player, account: Player, deals: Collection[str]) -> None:
    races = dict(Race.objects.filter(deal__in=deals).values_list("pk", "played_in"))
    _lock_rooms([room_id for room_id in races.values() if room_id])
    _merge_racers(guest, account, list(races))


def _lock_rooms(room_ids: list[int]) -> None:
    list(Room.objects.filter(pk__in=room_ids).order_by("pk").select_for_update(no_key=True).values_list("pk"))


def _merge_racers(guest: Player, account: Player, race_ids: list[int]) -> None:
    guests, accounts = guest.racers.filter(race__in=race_ids), account.racers.filter(race__in=race_ids)
    if guest.banned and not account.banned:
        guests.filter(race__in=accounts.values("race")).delete()
    for own in accounts.filter(race__in=guests.values("race")):
        pair = (own, guests.get(race=own.race_id))
        # Signing in must not clear a result that is held or hidden.
        max(pair, key=lambda racer: (racer.status == Status.ACCEPTED, racer.place or 0, racer.gave_up)).delete()
    guests.update(player=account)

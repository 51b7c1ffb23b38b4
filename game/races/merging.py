"""Keeps a guest's place in rooms and races when they sign in."""

from game.contests.models import Status
from game.models import Player
from game.queries.locks import lock_rows
from game.races import rooms
from game.races.models import Room, Seat


def move_seats(guest: Player, account: Player) -> None:
    """Where both have a seat, the higher score stays."""
    room_ids = list(guest.seats.values_list("room", flat=True))
    lock_rows(Room.objects.filter(pk__in=room_ids))
    for kept in Seat.objects.filter(player=account, room__in=room_ids):
        other = Seat.objects.get(player=guest, room=kept.room_id)
        kept.score, kept.present_until = max(kept.score, other.score), max(kept.present_until, other.present_until)
        kept.left = kept.left and other.left
        kept.save()
        other.delete()
    guest.seats.update(player=account)
    rooms.announce(*room_ids)


def keep_one_racer(guest: Player, account: Player, race_ids: list[int]) -> None:
    """Of a race in which both took part, the better result stays."""
    guests, accounts = guest.racers.filter(race__in=race_ids), account.racers.filter(race__in=race_ids)
    if guest.banned and not account.banned:
        guests.filter(race__in=accounts.values("race")).delete()
    for own in accounts.filter(race__in=guests.values("race")):
        pair = (own, guests.get(race=own.race_id))
        # Signing in must not clear a result that is held or hidden.
        max(pair, key=lambda racer: (racer.status == Status.ACCEPTED, racer.place or 0, racer.gave_up)).delete()

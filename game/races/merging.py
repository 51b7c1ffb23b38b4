"""Keeps a guest's place in rooms when they sign in."""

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

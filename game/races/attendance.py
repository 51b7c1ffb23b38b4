"""Who is in a room. The process that holds a player's socket keeps extending their seat's `present_until`."""

from collections.abc import Collection
from itertools import groupby
from operator import itemgetter

from game import clock
from game.races import limits
from game.races.models import Seat
from game.races.state import RoomState


def renew(state: RoomState, player_ids: Collection[int]) -> list[Seat]:
    """Extends, in `state`, the seats of these connected players that are running out. Gives them for `store`."""
    halfway = state.now + limits.PRESENCE / 2
    renewed = []
    for seat in state.seats:
        if seat.player_id in player_ids and (seat.present_until < halfway or not seat.is_present(state.now)):
            seat.present_until = state.now + limits.PRESENCE
            renewed.append(seat)
    return renewed


def store(renewed: list[Seat]) -> None:
    Seat.objects.filter(pk__in=[seat.pk for seat in renewed]).update(present_until=clock.now() + limits.PRESENCE)


def note_departures(departed: Collection[tuple[int, int]]) -> None:
    """Each is a room and a player whose socket has closed."""
    now = clock.now()
    # If the player has another socket on another worker, that one renews the seat before this runs out.
    for room_id, pairs in groupby(sorted(departed), itemgetter(0)):
        seats = Seat.objects.filter(room=room_id, player__in=[player_id for _room_id, player_id in pairs])
        seats.update(present_until=now + limits.PRESENCE_AFTER_CLOSING)

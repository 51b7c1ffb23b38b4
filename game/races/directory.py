"""Rooms for the rest of the site: see `game.modes.Rooms`. A key is the room's id, since a code may be used again."""

from game import clock
from game.modes import OpenRoom
from game.players.visitor import Visitor
from game.races import cleanup, limits, rooms
from game.races.models import Room


class RoomDirectory:
    def open(self, visitor: Visitor) -> str:
        return str(rooms.create(visitor, limits.USUAL_TIME_LIMIT_MINUTES).pk)

    def find(self, key: str) -> OpenRoom | None:
        room = Room.objects.filter(pk=int(key)).first()
        if room is None or cleanup.idle_rooms().filter(pk=room.pk).exists():
            return None
        now = clock.now()
        return OpenRoom(room.get_absolute_url(), sum(seat.is_present(now) for seat in room.seats.filter(left=False)))

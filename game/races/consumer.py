"""The socket /ws/races/CODE/."""

from contextlib import suppress

from django.utils.translation import gettext_lazy as _

from game.contests.consumer import ContestConsumer, GiveUp
from game.models import Player
from game.players.visitor import Visitor
from game.races import limits, messages, rooms
from game.races.codes import parse_code
from game.races.feed import RoomFeed
from game.realtime.socket import encode
from game.refusals import Illegal

TOO_MANY_WATCHERS = _("Too many people are watching this room. Try again later.")


class RoomConsumer(ContestConsumer[RoomFeed, messages.RoomRequest]):
    kind = "race"
    requests = messages.REQUESTS
    requests_per_browser = limits.ROOM_REQUESTS_PER_BROWSER

    def look_up(self, visitor: Visitor) -> None:
        self._room_id = rooms.find(parse_code(self.scope["url_route"]["kwargs"]["code"]), visitor).pk
        self._had_seat = visitor.player is not None and rooms.has_seat(self._room_id, visitor.player)

    async def enter(self, player: Player) -> int:
        seat = self._room_id, player.pk
        is_back = self._had_seat and await self.services.writer.write_together(rooms.come_back, seat)
        # Only watchers are counted, so that no crowd of them can keep a racer from coming back.
        if not (is_back or await self._take_seat(player)):
            self.count_for(f"room:{self._room_id}", limits.WATCHERS_PER_ROOM, TOO_MANY_WATCHERS)
        await self.send(encode({"type": "you", "id": player.pk}))
        return self._room_id

    async def carry_out(self, request: messages.RoomRequest) -> None:
        async with self.feed.turn_in(self._room_id):
            await self.write(self._change_room, request)

    async def _take_seat(self, player: Player) -> bool:
        async with self.feed.turn_in(self._room_id):
            if await self.read(rooms.has_room_for, self._room_id, player):
                with suppress(Illegal):
                    await self.write(lambda: rooms.join(self._room_id, self.visitor()))
                    return True
        return False

    def _change_room(self, request: messages.RoomRequest) -> None:
        room_id, visitor = self._room_id, self.visitor()
        player = self.same_player(visitor)
        match request:
            case messages.Join():
                rooms.join(room_id, visitor)
            case messages.Leave():
                rooms.leave(room_id, player)
            case messages.Ready(ready=ready):
                rooms.set_ready(room_id, player, ready)
            case messages.Limit(minutes=minutes):
                rooms.set_time_limit(room_id, player, minutes)
            case messages.Start():
                rooms.start(room_id, player)
            case GiveUp():
                rooms.give_up(room_id, player)
            case messages.End():
                rooms.end_deserted_race(room_id, player)

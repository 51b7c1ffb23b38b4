"""The socket /ws/races/CODE/: a room's state and its buttons. The cards go over /ws/play/."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext_lazy as _

from game.contests.requests import GiveUp
from game.models import Player
from game.races import limits, messages, rooms
from game.races.codes import parse_code
from game.races.feed import RoomFeed, RoomViewer
from game.races.messages import REQUESTS
from game.realtime.open_sockets import IDENTITY_CHANGED
from game.realtime.requests import Ping, parse_frame
from game.realtime.services import Services
from game.realtime.socket import encode
from game.refusals import Illegal

TOO_MANY_WATCHERS = _("Too many people are watching this room. Try again later.")


class RoomConsumer(RoomViewer):
    kind = "race"

    def __init__(self, services: Services, feed: RoomFeed) -> None:
        super().__init__(services)
        self._feed = feed

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        async with self._feed.arrivals:
            await super().accept(*args, **kwargs)

    async def opened(self) -> None:
        code = parse_code(self.scope["url_route"]["kwargs"]["code"])
        async with self._feed.arrivals:
            self.room_id, player, has_seat = await self.read(self._look_up, code)
        player = player or await self.write(lambda: self.visitor().stored_player())
        self.player_id = player.pk
        if has_seat:
            has_seat = await self.services.writer.write_together(rooms.come_back, (self.room_id, player.pk))
        has_seat = has_seat or await self._take_seat(player)
        self.belongs_to(self.player_id)
        # Only watchers are counted, so that no crowd of them can keep a racer from coming back.
        if not has_seat:
            self.count_for(f"room:{code}", limits.WATCHERS_PER_ROOM, TOO_MANY_WATCHERS)
        await self.send(encode({"type": "you", "id": self.player_id}))
        self._feed.add(self)

    async def answer(self, text: str) -> dict[str, Any]:
        request = parse_frame(REQUESTS, text)
        if isinstance(request, Ping):
            return {"type": "pong"}
        await self.read(limits.ROOM_REQUESTS_PER_BROWSER.spend, self.handshake.browser)
        async with self._feed.turn_in(self.room_id):
            is_same_player = await self.write(self._carry_out, request)
        if not is_same_player:
            await self.close(IDENTITY_CHANGED)
        return {"type": "ok"}

    def closed(self) -> None:
        self._feed.remove(self)

    def _look_up(self, code: str) -> tuple[int, Player | None, bool]:
        """The room's id, the player if they are stored, and whether they have a seat."""
        visitor = self.visitor()
        room_id = rooms.find(code, visitor).pk
        limits.ROOM_REQUESTS_PER_BROWSER.spend(self.handshake.browser)
        visitor.count_if_new()
        return room_id, visitor.player, visitor.player is not None and rooms.has_seat(room_id, visitor.player)

    async def _take_seat(self, player: Player) -> bool:
        async with self._feed.turn_in(self.room_id):
            if await self.read(rooms.has_room_for, self.room_id, player):
                with suppress(Illegal):
                    await self.write(lambda: rooms.join(self.room_id, self.visitor()))
                    return True
        return False

    def _carry_out(self, request: messages.RoomRequest) -> bool:
        """False if the browser is no longer the player that it was when it connected."""
        visitor = self.visitor()
        player = visitor.player
        if player is None or player.pk != self.player_id:
            return False
        match request:
            case messages.Join():
                rooms.join(self.room_id, visitor)
            case messages.Leave():
                rooms.leave(self.room_id, player)
            case messages.Ready(ready=ready):
                rooms.set_ready(self.room_id, player, ready)
            case messages.Limit(minutes=minutes):
                rooms.set_time_limit(self.room_id, player, minutes)
            case messages.Start():
                rooms.start(self.room_id, player)
            case GiveUp():
                rooms.give_up(self.room_id, player)
            case messages.End():
                rooms.end_deserted_race(self.room_id, player)
        return True

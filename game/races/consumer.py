"""The socket /ws/races/CODE/: a room's state and its buttons. The cards go over /ws/play/."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext_lazy as _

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

    async def opened(self) -> None:
        code = parse_code(self.scope["url_route"]["kwargs"]["code"])
        self.room_id = (await self.read(lambda: rooms.find(code, self.visitor()))).pk
        await self.read(limits.ROOM_REQUESTS_PER_BROWSER.spend, self.handshake.browser)
        await self.read(lambda: self.visitor().count_if_new())
        has_seat, self.player_id = await self.write(self._take_seat)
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
        if not await self.write(self._carry_out, request):
            await self.close(IDENTITY_CHANGED)
        return {"type": "ok"}

    def closed(self) -> None:
        self._feed.remove(self)

    def _take_seat(self) -> tuple[bool, int]:
        visitor = self.visitor()
        player = visitor.stored_player()
        with suppress(Illegal):
            rooms.join(self.room_id, visitor)
            return True, player.pk
        return False, player.pk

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
            case messages.GiveUp():
                rooms.give_up(self.room_id, player)
            case messages.End():
                rooms.end_deserted_race(self.room_id, player)
        return True

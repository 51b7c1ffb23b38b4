"""What the sockets of all contests share. They carry a contest's state and its buttons; the cards go over /ws/play/."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from game.contests.feed import ContestFeed, ContestViewer
from game.limits import Rate
from game.models import Player
from game.players.sockets import IDENTITY_CHANGED
from game.players.visitor import Visitor
from game.realtime.feed import Message
from game.realtime.requests import Ping, Request, parse_frame
from game.realtime.services import Services
from game.refusals import IdentityChanged

F = TypeVar("F", bound=ContestFeed[Any, Any])
R = TypeVar("R")


class GiveUp(Request, tag="give_up"):
    pass


class ContestConsumer(ContestViewer, ABC, Generic[F, R]):
    """Follows a feed (F), and takes requests (R), for a visitor who is stored as a player on connecting."""

    requests: "msgspec.json.Decoder[R]"
    # Connecting counts as a request.
    requests_per_browser: ClassVar[Rate]

    def __init__(self, services: Services, feed: F) -> None:
        super().__init__(services)
        self.feed = feed

    @abstractmethod
    def look_up(self, visitor: Visitor) -> None:
        """In a read, before a newcomer is stored: finds what the address names, or raises a Refusal."""

    @abstractmethod
    async def enter(self, player: Player) -> int:
        """Gives the key to follow."""

    def count(self, request: R) -> None:
        """In a read: spends any further rates."""

    @abstractmethod
    async def carry_out(self, request: R) -> None: ...

    def same_player(self, visitor: Visitor) -> Player:
        """Ends the request, and the socket, if the browser is no longer the player that it was when it connected."""
        if visitor.player is None or visitor.player.pk != self.player_id:
            raise IdentityChanged
        return visitor.player

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        async with self.feed.arrivals:
            await super().accept(*args, **kwargs)

    async def opened(self) -> None:
        async with self.feed.arrivals:
            player = await self.read(self._arrive)
        player = player or await self.write(lambda: self.visitor().stored_player())
        self.player_id = player.pk
        self.belongs_to(player.pk)
        self.key = await self.enter(player)
        self.feed.add(self)

    async def answer(self, text: str) -> Message:
        request = parse_frame(self.requests, text)
        if isinstance(request, Ping):
            return {"type": "pong"}
        try:
            await self.read(self._admit, request)
            await self.carry_out(request)
        except IdentityChanged:
            await self.close(IDENTITY_CHANGED)
        return {"type": "ok"}

    def closed(self) -> None:
        self.feed.remove(self)

    def _arrive(self) -> Player | None:
        self.requests_per_browser.spend(self.handshake.browser)
        visitor = self.visitor()
        self.look_up(visitor)
        visitor.count_if_new()
        return visitor.player

    def _admit(self, request: R) -> None:
        self.requests_per_browser.spend(self.handshake.browser)
        self.count(request)
        self.same_player(self.visitor())

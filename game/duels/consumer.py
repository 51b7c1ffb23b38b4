"""The socket /ws/duel/: a player's search and duel. The cards go over /ws/play/."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from game.contests.requests import GiveUp
from game.duels import asking, limits, messages
from game.duels.feed import DuelFeed, DuelViewer
from game.duels.messages import REQUESTS
from game.duels.models import Duelist, typed_key
from game.realtime.open_sockets import IDENTITY_CHANGED
from game.realtime.requests import Ping, parse_frame
from game.realtime.services import Services

TOO_MANY_DUELS = _("You have started a great many duels. Try again in an hour.")


class DuelConsumer(DuelViewer):
    kind = "duel"

    def __init__(self, services: Services, feed: DuelFeed) -> None:
        super().__init__(services)
        self._feed = feed

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        async with self._feed.arrivals:
            await super().accept(*args, **kwargs)

    async def opened(self) -> None:
        query = QueryDict(self.scope["query_string"])
        deal = typed_key(query.get("deal", ""))
        async with self._feed.arrivals:
            self.player_id, self.duel_id = await self.read(self._look_up, deal)
        if not self.player_id:
            self.player_id = await self.write(lambda: self.visitor().stored_player().pk)
        self.belongs_to(self.player_id)
        self.is_looking_back = self.duel_id is not None
        if "idle" in query:
            self.sent = None
        self._feed.add(self)

    async def answer(self, text: str) -> dict[str, Any]:
        request = parse_frame(REQUESTS, text)
        if isinstance(request, Ping):
            return {"type": "pong"}
        starts = not (isinstance(request, GiveUp | messages.Cancel) or self.is_busy)
        if not await self.read(self._count, starts=starts):
            await self.close(IDENTITY_CHANGED)
        elif not isinstance(request, messages.Find):
            await self._carry_out(request)
            await self._feed.catch_up(self)
        elif await self.services.writer.write_together(asking.find, self.player_id):
            self.tell(messages.describe_search(is_challenge=False))
            self._feed.note_change([self.player_id])
        return {"type": "ok"}

    def closed(self) -> None:
        self._feed.remove(self)

    async def _carry_out(self, request: messages.DuelRequest) -> None:
        match request:
            case messages.MakeChallenge(rematch=deal):
                await self.write(asking.challenge, self.player_id, None if deal is None else typed_key(deal))
            case messages.Accept(deal=deal):
                self.duel_id = await self.write(asking.accept, self.player_id, typed_key(deal))
            case messages.Cancel():
                await self.write(asking.cancel, self.player_id)
            case GiveUp():
                await self._feed.give_up(self.player_id)

    def _look_up(self, deal: str) -> tuple[int, int | None]:
        """The player's id or 0, and the id of their duel with this deal."""
        limits.REQUESTS_PER_BROWSER.spend(self.handshake.browser)
        visitor = self.visitor()
        visitor.count_if_new()
        if visitor.player is None:
            return 0, None
        own = Duelist.objects.filter(player=visitor.player)
        duel_id = own.filter(duel__deal=deal).values_list("duel", flat=True).first() if deal else None
        return visitor.player.pk, duel_id

    def _count(self, *, starts: bool) -> bool:
        """False if the browser is no longer the player that it was when it connected."""
        limits.REQUESTS_PER_BROWSER.spend(self.handshake.browser)
        if starts:
            limits.NEW_DUELS_PER_PLAYER.spend(self.player_id, TOO_MANY_DUELS)
            limits.NEW_DUELS_PER_ADDRESS.spend(self.handshake.address, TOO_MANY_DUELS)
        player = self.visitor().player
        return player is not None and player.pk == self.player_id

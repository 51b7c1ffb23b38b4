"""The socket /ws/cups/KEY/."""

from typing import TypeAlias

import msgspec
from django.utils.translation import gettext_lazy as _

from game.contests.consumer import ContestConsumer
from game.cups import entering, lifecycle, limits
from game.cups.feed import CupFeed
from game.models import Player
from game.players.visitor import Visitor
from game.realtime.requests import Ping, Request

TOO_MANY_WATCHERS = _("Too many people are watching this cup. Try again later.")


class GiveUpRound(Request, tag="give_up"):
    deal: str


CupRequest: TypeAlias = GiveUpRound | Ping


class CupConsumer(ContestConsumer[CupFeed, CupRequest]):
    kind = "cup"
    requests: "msgspec.json.Decoder[CupRequest]" = msgspec.json.Decoder(CupRequest)
    requests_per_browser = limits.CUP_REQUESTS_PER_BROWSER

    def look_up(self, visitor: Visitor) -> None:
        cup = lifecycle.find(self.scope["url_route"]["kwargs"]["cup_key"])
        self._cup_id = cup.pk
        self._is_entrant = (
            visitor.player is not None and lifecycle.entrants_of(cup).filter(player=visitor.player).exists()
        )

    async def enter(self, player: Player) -> int:
        # Only watchers are counted, so that no crowd of them can keep an entrant out.
        if not self._is_entrant:
            self.count_for(f"cup:{self._cup_id}", limits.WATCHERS_PER_CUP, TOO_MANY_WATCHERS)
        return self._cup_id

    async def carry_out(self, request: CupRequest) -> None:
        if isinstance(request, GiveUpRound) and request.deal.isascii() and request.deal.isprintable():
            deal = request.deal
            await self.write(lambda: entering.give_up(self._cup_id, self.same_player(self.visitor()), deal))

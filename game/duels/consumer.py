"""The socket /ws/duel/: a player's search and duel."""

from django.http import QueryDict

from game.contests.consumer import ContestConsumer, GiveUp
from game.duels import asking, limits, messages
from game.duels.feed import DuelFeed, DuelViewer
from game.duels.models import Duelist, typed_key
from game.models import Player
from game.players.visitor import Visitor
from game.realtime.feed import Frame


class DuelConsumer(ContestConsumer[DuelFeed, messages.DuelRequest], DuelViewer):
    kind = "duel"
    requests = messages.REQUESTS
    requests_per_browser = limits.REQUESTS_PER_BROWSER

    def look_up(self, visitor: Visitor) -> None:
        if visitor.player and (deal := typed_key(QueryDict(self.scope["query_string"]).get("deal", ""))):
            own = Duelist.objects.filter(player=visitor.player, duel__deal=deal)
            self.duel_id = own.values_list("duel", flat=True).first()
            self.is_looking_back = self.duel_id is not None

    async def enter(self, player: Player) -> int:
        if "idle" not in QueryDict(self.scope["query_string"]):
            self.shown["duel"] = Frame.of(messages.IDLE).gist
        return player.pk

    def count(self, request: messages.DuelRequest) -> None:
        if not (isinstance(request, GiveUp | messages.Cancel) or self.is_busy):
            limits.count_new_duel(self.player_id, self.handshake.address)

    async def carry_out(self, request: messages.DuelRequest) -> None:
        match request:
            case messages.Find():
                if await self.services.writer.write_together(asking.find, self.player_id):
                    self.is_busy = True
                    self.show("duel", Frame.of(messages.describe_search(is_challenge=False)))
                    self.feed.changed([self.player_id])
                return
            case messages.MakeChallenge(rematch=deal):
                await self.write(asking.challenge, self.player_id, None if deal is None else typed_key(deal))
            case messages.PlayBot(level=level):
                await self.write(asking.play_bot, self.player_id, level)
            case messages.Accept(deal=deal):
                self.duel_id = await self.write(asking.accept, self.player_id, typed_key(deal))
            case messages.Cancel():
                await self.write(asking.cancel, self.player_id)
            case GiveUp():
                await self.write(asking.give_up, self.player_id)
        # So that the next request cannot hide a result.
        await self.feed.catch_up(self.player_id)

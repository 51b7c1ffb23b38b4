"""The socket /ws/live/. It sends the standings, and what else `?with=changes,crowd` asks for."""

from typing import Any
from urllib.parse import parse_qs

import msgspec

from game.realtime.requests import Ping, parse_frame
from game.realtime.services import Services
from game.realtime.socket import encode
from leaderboard.live.crowd import Crowd, CrowdViewer
from leaderboard.live.standings import Standings

REQUESTS = msgspec.json.Decoder(Ping)


class LiveConsumer(CrowdViewer):
    kind = "live"
    needs_cookie = False

    def __init__(self, services: Services, standings: Standings, crowd: Crowd) -> None:
        super().__init__(services)
        self._standings, self._crowd = standings, crowd

    async def opened(self) -> None:
        asked = parse_qs(self.scope["query_string"].decode("latin-1")).get("with", [])
        extras = {extra.strip().lower() for listed in asked for extra in listed.split(",")}
        if "crowd" in extras:
            await self._identify()
            self._crowd.add(self)
        self._standings.add(self, with_changes="changes" in extras)

    async def answer(self, text: str) -> dict[str, Any]:
        parse_frame(REQUESTS, text)
        return {"type": "pong"}

    def closed(self) -> None:
        self._standings.remove(self)
        self._crowd.remove(self)

    async def _identify(self) -> None:
        player = await self.read(lambda: self.visitor().player) if self.handshake.browser else None
        if player:
            self.player_id = player.pk
            self.belongs_to(player.pk)
        await self.send(encode({"type": "you", "id": self.player_id}))

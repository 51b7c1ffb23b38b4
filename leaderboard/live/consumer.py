"""The socket /ws/live/. It sends the standings, and what else `?with=changes,crowd` asks for."""

from typing import Any
from urllib.parse import parse_qs

import msgspec

from game.play.messages import Ping
from game.realtime.database import read
from game.realtime.parsing import parse_frame
from game.realtime.socket import encode
from leaderboard.live import crowd, standings

REQUESTS = msgspec.json.Decoder(Ping)


class LiveConsumer(crowd.CrowdViewer):
    kind = "live"
    needs_cookie = False

    async def opened(self) -> None:
        asked = parse_qs(self.scope["query_string"].decode("latin-1")).get("with", [])
        extras = {extra.strip().lower() for listed in asked for extra in listed.split(",")}
        if "crowd" in extras:
            await self._identify()
            crowd.add(self)
        standings.add(self, with_changes="changes" in extras)

    async def answer(self, text: str) -> dict[str, Any]:
        parse_frame(REQUESTS, text)
        return {"type": "pong"}

    def closed(self) -> None:
        standings.remove(self)
        crowd.remove(self)

    async def _identify(self) -> None:
        player = await read(lambda: self.visitor().player) if self.handshake.browser else None
        if player:
            self.player_id = player.pk
            self.belongs_to(player.pk)
        await self.send(encode({"type": "you", "id": self.player_id}))

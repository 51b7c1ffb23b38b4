"""The socket /ws/live/. It sends the standings, and what else `?with=changes,crowd,news` asks for."""

from typing import Any
from urllib.parse import parse_qs

import msgspec

from game.news.desk import NewsDesk
from game.players.devices import was_signed_out
from game.players.sockets import SIGNED_OUT
from game.players.visitor import Visitor
from game.realtime.requests import Ping, Request, parse_frame
from game.realtime.services import Services
from game.realtime.socket import encode
from game.refusals import BadRequest
from leaderboard.live.crowd import Crowd
from leaderboard.live.todays_board import BoardViewer, TodaysBoard


class Seen(Request):
    news: list[str]


class Identify(Request):
    """From a visitor who has become a player since the socket was opened."""


REQUESTS = msgspec.json.Decoder(Ping | Seen | Identify)


class LiveConsumer(BoardViewer):
    kind = "live"
    needs_cookie = False

    def __init__(self, services: Services, board: TodaysBoard, crowd: Crowd, news: NewsDesk) -> None:
        super().__init__(services)
        self._board, self._crowd, self._news = board, crowd, news

    async def opened(self) -> None:
        extras = self._listed("with")
        visitor = await self._identify() if extras & {"crowd", "news"} else None
        # It was offline at the time, or a new password closed it like any other of the account's sockets.
        if visitor and visitor.player is None and await self._was_signed_out(visitor):
            await self.close(SIGNED_OUT)
            return
        if "crowd" in extras:
            await self._join_crowd()
        if "news" in extras:
            self._news.add(self, visitor)
        if "changes" in extras or "standings" not in self._listed("without"):
            self.wants_changes = "changes" in extras
            self._board.follow(self, None)

    async def answer(self, text: str) -> dict[str, Any]:
        request = parse_frame(REQUESTS, text)
        if isinstance(request, Ping):
            return {"type": "pong"}
        if ("news" if isinstance(request, Seen) else "crowd") not in self._listed("with"):
            raise BadRequest
        if isinstance(request, Seen):
            await self._news.mark_seen(self, request.news)
        elif not self.player_id:
            await self._identify()
            await self._join_crowd()
        return {"type": "ok"}

    def closed(self) -> None:
        self._board.unfollow(self)
        self._crowd.unfollow(self)
        self._news.unfollow(self)

    async def _join_crowd(self) -> None:
        await self.send(encode({"type": "you", "id": self.player_id or None}))
        self._crowd.follow(self, None)

    async def _was_signed_out(self, visitor: Visitor) -> bool:
        return await self.services.read_quickly(lambda: was_signed_out(visitor.browser))

    def _listed(self, parameter: str) -> set[str]:
        asked = parse_qs(self.scope["query_string"].decode("latin-1")).get(parameter, [])
        return {name.strip().lower() for listed in asked for name in listed.split(",")}

    async def _identify(self) -> Visitor | None:
        if not self.handshake.browser:
            return None
        visitor, player = await self.services.read_quickly(lambda: (found := self.visitor(), found.player))
        if player:
            self.player_id = player.pk
            self.belongs_to(player.pk)
        return visitor

"""What all of the site's sockets share: caps, the message rate, error replies, and pushes that never pile up."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, ClassVar

import msgspec
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from game import limits, metrics
from game.players.handshake import Handshake, read_handshake
from game.players.visitor import Visitor
from game.realtime.open_sockets import LIMIT_PASSED
from game.realtime.services import Services
from game.refusals import BadRequest, RateLimited, Refusal, StrOrPromise, Unavailable

logger = logging.getLogger(__name__)

# Under this key of the scope `canfield serve` puts a function that sends a text, unless the client is behind with
# reading, and says whether it did. That saves a broadcast a task for each socket, and a reply several calls.
SEND_AT_ONCE = "canfield.send_at_once"

TOO_MANY_SOCKETS = _("Too many connections are open. Close some tabs and try again.")

_encoder = msgspec.json.Encoder()


def encode(message: Mapping[str, Any]) -> str:
    return _encoder.encode(message).decode()


def _cannot_send_at_once(_text: str) -> bool:
    return False


class Socket(AsyncWebsocketConsumer):
    """Subclasses fill in `opened`, `answer` and `closed`. Requests are answered one at a time, in order."""

    kind: ClassVar[str]
    needs_cookie: ClassVar[bool] = True

    handshake: Handshake
    is_open = False

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.services = services
        self.read, self.write = services.read, services.write
        self.bucket = limits.TokenBucket(limits.MESSAGES_PER_SECOND, limits.MESSAGE_BURST)
        self._limited = settings.CANFIELD_LIMITS
        self._too_fast = 0
        self._holders: list[str] = []
        self._send_at_once: Callable[[str], bool] = _cannot_send_at_once
        self._unsent: dict[str, str] = {}
        self._pusher: asyncio.Task[None] | None = None

    async def opened(self) -> None:
        """Called once the socket is accepted. A Refusal is sent to the client, and closes the socket."""

    async def answer(self, text: str) -> Mapping[str, Any] | None:
        """The reply to a frame. May raise a Refusal."""
        raise BadRequest

    def closed(self) -> None:
        """Called however the socket ends, at shutdown too."""

    def describe(self, refusal: Refusal) -> dict[str, Any]:
        metrics.REFUSALS.labels(refusal.code).inc()
        return {"type": "error", "code": refusal.code, "message": str(refusal)}

    def push(self, topic: str, text: str) -> None:
        """Sends an encoded message unasked. For a slow reader it replaces the topic's unsent one."""
        if self._pusher is None and self.is_open and self._send_at_once(text):
            return
        self._unsent[topic] = text
        if self._pusher is None:
            self._pusher = asyncio.create_task(self._send_pushes())

    def belongs_to(self, player_id: int) -> None:
        """Lets `end_sockets` find this socket by its player, and counts it for them. Raises RateLimited."""
        self.count_for(f"player:{player_id}", limits.SOCKETS_PER_PLAYER)

    def count_for(self, holder: str, most: int, refusal: StrOrPromise = TOO_MANY_SOCKETS) -> None:
        """Raises RateLimited if `holder` has `most` other sockets."""
        if holder not in self._holders:
            if not self.services.sockets.add(holder, self, most):
                raise RateLimited(refusal)
            self._holders.append(holder)

    def visitor(self) -> Visitor:
        """Queries the database, so call it inside `read` or `write`."""
        return self.handshake.visitor()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels would subscribe each socket to the channel layer, and make a task for each message.
        self.scope, self.base_send = scope, send
        self._send_at_once = scope.get(SEND_AT_ONCE, _cannot_send_at_once)
        self.handshake = read_handshake(scope)
        translation.activate(self.handshake.language)
        metrics.SOCKETS.labels(self.kind).inc()
        try:
            # In a task of its own, so that no message has to wake all the routers and checks that led here.
            await asyncio.create_task(self._dispatch_all(receive))
        finally:
            self._clean_up()

    async def _dispatch_all(self, receive: Any) -> None:
        with suppress(StopConsumer):
            while True:
                # Channels' `dispatch` would hop to its database thread, for every message.
                if (message := await receive())["type"] == "websocket.receive":
                    await self._receive_frame(message.get("text"))
                else:
                    await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if self.needs_cookie and not self.handshake.browser:
            await super().close()
            raise StopConsumer
        await self.accept()
        self.is_open = True
        try:
            self.count_for(f"address:{self.handshake.address}", limits.SOCKETS_PER_ADDRESS)
            for browser in filter(None, (self.handshake.browser, self.handshake.session_browser)):
                self.count_for(f"browser:{browser}", limits.SOCKETS_PER_PLAYER)
            await self.opened()
        except Refusal as refusal:
            await self.send(encode(self.describe(refusal)))
            await self.close(LIMIT_PASSED if isinstance(refusal, RateLimited) else 1000)

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def close(self, code: Any = None, reason: str | None = None) -> None:
        if self.is_open:
            self.is_open = False
            await super().close(code, reason)

    async def _receive_frame(self, text: str | None) -> None:
        if text and len(text) > limits.FRAME_BYTES:  # `canfield serve` stops these earlier; plain Daphne does not.
            await self.close(LIMIT_PASSED)
        if not self.is_open:
            return
        reply: Mapping[str, Any] | None
        try:
            if self._limited and not self.bucket.take():
                await self._refuse_flood()
            if text is None:
                raise BadRequest
            reply = await self.answer(text)
        except Refusal as refusal:
            reply = self.describe(refusal)
        except Exception:
            logger.exception("A request on a %s socket failed", self.kind)
            reply = self.describe(Unavailable())
        if reply is not None and self.is_open and not self._send_at_once(encoded := encode(reply)):
            await self.send(encoded)

    async def _refuse_flood(self) -> None:
        metrics.LIMITS_HIT.labels("messages").inc()
        self._too_fast += 1
        if self._too_fast > limits.REFUSALS_BEFORE_CLOSING:
            await self.close(LIMIT_PASSED)
        await asyncio.sleep(0)  # A full queue never yields by itself, and others are waiting.
        raise RateLimited

    async def _send_pushes(self) -> None:
        while self._unsent and self.is_open:
            await self.send(self._unsent.pop(next(iter(self._unsent))))
        self._pusher = None

    def _clean_up(self) -> None:
        self.is_open = False
        metrics.SOCKETS.labels(self.kind).dec()
        for holder in self._holders:
            self.services.sockets.remove(holder, self)
        if self._pusher:
            self._pusher.cancel()
        self.closed()

"""Notices between server processes, over the channel layer.

A process subscribes once and hands each notice to its own listeners, since a subscription for each socket makes a
broadcast quadratic. Listeners in the same process always hear; others miss what is sent while Redis is down.
"""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, TypeAlias

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer
from django.db import transaction
from django.dispatch import Signal
from redis import RedisError

from game import metrics
from game.realtime.jobs import Job
from game.realtime.scheduler import Scheduler

logger = logging.getLogger(__name__)

Notice: TypeAlias = dict[str, Any]

GROUP = "canfield"
MOST_UNSENT = 1000
SEND_TIMEOUT_SECONDS = 2
RECONNECT = timedelta(seconds=1)
LAYER_FAILURES = (RedisError, OSError)

# The way to the bus from views, commands and transactions, which are not handed one. Connect `Bus.publish` to it.
notice_committed = Signal()


def publish_on_commit(topic: str, notice: Notice) -> None:
    transaction.on_commit(lambda: notice_committed.send(None, topic=topic, notice=notice), robust=True)


class Bus:
    def __init__(self, scheduler: Scheduler, layer: BaseChannelLayer | None = None) -> None:
        """Without a layer, notices stay in this process."""
        self.process = secrets.token_hex(6)
        self.layer = layer
        self._scheduler = scheduler
        self._listeners: dict[str, list[Callable[[Notice], None]]] = defaultdict(list)
        self._unsent: asyncio.Queue[Notice] = asyncio.Queue(MOST_UNSENT)
        self._reachable = True

    def jobs(self) -> list[Job]:
        """What keeps this process in touch with the others."""
        if self.layer is None:
            return []
        return [
            Job(partial(self._keep_sending, self.layer)),
            Job(partial(self._keep_receiving, self.layer), every=RECONNECT),
        ]

    def listen(self, topic: str, listener: Callable[[Notice], None]) -> None:
        """The listener is called on the event loop, and must not block."""
        self._listeners[topic].append(listener)

    def publish(self, topic: str, notice: Notice, **_: object) -> None:
        """Tells every process, this one included. Callable from any thread; `notice` holds what JSON can."""
        message = {"type": "notice", "topic": topic, "notice": notice, "from": self.process}
        if self._scheduler.loop:
            with suppress(RuntimeError):  # The server is shutting down.
                self._scheduler.loop.call_soon_threadsafe(self._announce, message)
        elif self.layer:  # An operator's command, outside any server.
            async_to_sync(self._send)(self.layer, message)

    def _announce(self, message: Notice) -> None:
        self._deliver(message)
        if self.layer:
            if self._unsent.full():
                metrics.FAILED_NOTIFICATIONS.inc()
                self._unsent.get_nowait()
            self._unsent.put_nowait(message)

    def _deliver(self, message: Notice) -> None:
        for listener in self._listeners[message["topic"]]:
            try:
                listener(message["notice"])
            except Exception:
                logger.exception("A listener to %s failed", message["topic"])

    async def _send(self, layer: BaseChannelLayer, message: Notice) -> None:
        try:
            async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
                await layer.group_send(GROUP, message)
        except LAYER_FAILURES as error:
            metrics.FAILED_NOTIFICATIONS.inc()
            if self._reachable:
                logger.warning("Redis does not answer, so live updates from other workers come late: %s", error)
            self._reachable = False
        else:
            if not self._reachable:
                logger.info("Redis answers again")
            self._reachable = True

    async def _keep_sending(self, layer: BaseChannelLayer) -> None:
        while True:
            await self._send(layer, await self._unsent.get())

    async def _keep_receiving(self, layer: BaseChannelLayer) -> None:
        try:
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
            while True:
                message = await layer.receive(channel)
                if message["from"] != self.process:
                    self._deliver(message)
        except LAYER_FAILURES:
            await layer.flush()

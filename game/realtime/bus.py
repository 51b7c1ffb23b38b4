"""Notifications between server processes, over the channel layer.

A process subscribes once and hands each notification to its own listeners, since a subscription for each socket makes a
broadcast quadratic. Listeners in the same process always hear; others miss what is sent while Redis is down. So a
notification only says "look again": the truth is in SQL, and listeners also look on a slow timer.
"""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from django.db import transaction
from redis import RedisError

from game import metrics
from game.realtime import background

logger = logging.getLogger(__name__)

Notice: TypeAlias = dict[str, Any]
Listener: TypeAlias = Callable[[Notice], None]

PROCESS = secrets.token_hex(6)
GROUP = "canfield"
MOST_UNSENT = 1000
SEND_TIMEOUT_SECONDS = 2
LAYER_FAILURES = (RedisError, OSError)

_listeners: dict[str, list[Listener]] = defaultdict(list)
_unsent: asyncio.Queue[Notice] = asyncio.Queue(MOST_UNSENT)
_loop: asyncio.AbstractEventLoop | None = None
_reachable = True


def listen(topic: str) -> Callable[[Listener], Listener]:
    """Registers a function to be called on the event loop. It must not block."""

    def register(listener: Listener) -> Listener:
        _listeners[topic].append(listener)
        return listener

    return register


def publish(topic: str, notice: Notice | None = None) -> None:
    """Tells every process, this one included. Callable from any thread; `notice` holds what JSON can."""
    message = {"type": "notice", "topic": topic, "notice": notice or {}, "from": PROCESS}
    if _loop is not None:
        with suppress(RuntimeError):  # The server is shutting down.
            _loop.call_soon_threadsafe(_announce, message)
    elif settings.REDIS_URL:  # An operator's command, outside any server.
        async_to_sync(_send)(message)


def publish_on_commit(topic: str, notice: Notice | None = None) -> None:
    transaction.on_commit(lambda: publish(topic, notice), robust=True)


def _layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer is not None
    return layer


def _announce(message: Notice) -> None:
    _deliver(message)
    if _unsent.full():
        metrics.FAILED_NOTIFICATIONS.inc()
        _unsent.get_nowait()
    _unsent.put_nowait(message)


def _deliver(message: Notice) -> None:
    for listener in _listeners[message["topic"]]:
        try:
            listener(message["notice"])
        except Exception:
            logger.exception("A listener to %s failed", message["topic"])


async def _send(message: Notice) -> None:
    global _reachable
    try:
        async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
            await _layer().group_send(GROUP, message)
    except LAYER_FAILURES as error:
        metrics.FAILED_NOTIFICATIONS.inc()
        if _reachable:
            logger.warning("Redis does not answer, so live updates from other workers come late: %s", error)
        _reachable = False
    else:
        if not _reachable:
            logger.info("Redis answers again")
        _reachable = True


@background.every(1)
async def _keep_sending() -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    while True:
        await _send(await _unsent.get())


@background.every(1)
async def _keep_receiving() -> None:
    layer = _layer()
    try:
        channel = await layer.new_channel()
        await layer.group_add(GROUP, channel)
        while True:
            message = await layer.receive(channel)
            if message["from"] != PROCESS:
                _deliver(message)
    except LAYER_FAILURES:
        await layer.flush()

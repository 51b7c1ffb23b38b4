"""Lets the live parts of the site follow play in this process, without the game knowing of them."""

import logging
from collections.abc import Callable
from typing import TypeAlias

from game.realtime.socket import Socket
from game.runs.live import LiveRun

logger = logging.getLogger(__name__)

Watcher: TypeAlias = Callable[[Socket, LiveRun | None], None]

_watchers: list[Watcher] = []


def watch(watcher: Watcher) -> Watcher:
    """Registers a function to hear of a socket's run after each open, restart and committed action; None at its end.

    It runs on every move, so it should only take a note.
    """
    _watchers.append(watcher)
    return watcher


def report(socket: Socket, run: LiveRun | None) -> None:
    for watcher in _watchers:
        try:
            watcher(socket, run)
        except Exception:
            logger.exception("A watcher of play failed")

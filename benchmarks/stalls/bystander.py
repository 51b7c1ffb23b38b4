"""The unrelated player. They have a process of their own, so that the crowd's client does not delay their clock."""

import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from threading import Event
from typing import NamedTuple

import psutil

from tests.support.player import Player

MOVE_SECONDS, PAGE_SECONDS = 0.02, 0.2


class Wait(NamedTuple):
    ms: float
    # What the server computed meanwhile. Other programs on the machine do not add to this.
    cpu_ms: float


@dataclass
class Waits:
    """Filled in when the measurement ends."""

    moves: list[Wait] = field(default_factory=list)
    pages: list[Wait] = field(default_factory=list)


@contextmanager
def bystander(url: str, server_pid: int) -> Iterator[Waits]:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_play, args=(url, server_pid, theirs), daemon=True)
    process.start()
    theirs.close()
    ours.recv()
    waits = Waits()
    try:
        yield waits
    finally:
        ours.send("stop")
        waits.moves, waits.pages = ours.recv()
        process.join()


def _play(url: str, server_pid: int, pipe: Connection) -> None:
    player, server, done = Player(url), psutil.Process(server_pid), Event()

    def move() -> None:
        reply = socket.act("undo" if socket.state["seq"] % 2 else "D")
        assert reply["type"] == "state", reply

    def load_page() -> None:
        assert player.get("/").status == 200

    with player.socket() as socket, ThreadPoolExecutor() as threads:
        socket.open(999_999)
        paces = ((move, MOVE_SECONDS), (load_page, PAGE_SECONDS))
        timings = [threads.submit(_time, action, pause, server, done) for action, pause in paces]
        pipe.send("playing")
        pipe.recv()
        done.set()
        pipe.send([timing.result() for timing in timings])


def _time(action: Callable[[], None], pause: float, server: psutil.Process, done: Event) -> list[Wait]:
    waits: list[Wait] = []
    while not (waits and done.wait(pause)):
        began, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
        action()
        waits.append(Wait((time.perf_counter() - began) * 1000, (sum(server.cpu_times()[:2]) - cpu) * 1000))
    return waits

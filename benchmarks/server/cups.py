"""A full cup: everybody takes a round's cards in the same instant, plays, and is ranked."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import msgspec

from benchmarks.server.bots import JOINING_AT_ONCE, Bot, each, paced
from benchmarks.server.reporting import percentiles, report
from benchmarks.server.servers import Site, canfield
from benchmarks.stalls.bystander import bystander
from tests.cups.served import make_cup, skip, solution_of
from tests.support.player import Player

ENTRANTS, PLAYED_SECONDS, COUNTDOWN_SECONDS = 500, 15, 8


class Entrant(Bot):
    """It has both of the page's sockets, and opens the round by its own countdown, as the page does."""

    def __init__(self, site: Site, path: str) -> None:
        super().__init__(site)
        self.path = path
        self.cup: dict[str, Any] = {"play": None}
        self.bytes_heard = 0
        self.starts_at = 0.0
        self.heard = asyncio.Event()

    async def arrive(self) -> None:
        browser = Player(self.site.url, cookies=dict([self.cookie.split("=")]))
        assert (await asyncio.to_thread(browser.post, f"/api{self.path}enter/")).status == 200
        self.socket = await self.connect("/ws/play/")
        self.listening = asyncio.create_task(self.listen(await self.connect(f"/ws{self.path}")))

    async def listen(self, socket: Any) -> None:
        while True:
            self.bytes_heard += len(text := await socket.recv(decode=False))
            if text.startswith(b'{"type":"cup"'):
                self.cup = msgspec.json.decode(text)
                self.starts_at = time.monotonic() - self.cup["clock_ms"] / 1000
                self.heard.set()

    async def until_dealt(self, number: int) -> None:
        while not (play := self.cup["play"]) or play["round"] != number or not play["deal"]:
            await self.heard.wait()
            self.heard.clear()


@contextmanager
def watched(site: Site, what: str) -> Iterator[None]:
    with bystander(site.url, site.processes[0].pid) as waits:
        yield
    worst, most_cpu = map(max, zip(*waits.moves, strict=True))
    report(f"  a bystander's worst move {what}", f"{worst:.0f} ms, and {most_cpu:.0f} ms of CPU")


async def cup_rush() -> None:
    with canfield() as site:
        path = make_cup(site.server, site.server.player(), minutes=1)
        entrants = [Entrant(site, path) for _ in range(ENTRANTS)]
        await each(entrants, Entrant.arrive, JOINING_AT_ONCE)
        site.server.set_clock(site.server.now() + timedelta(seconds=entrants[0].starts_at - time.monotonic() - 40))
        await each(entrants, lambda entrant: entrant.until_dealt(1))
        deal, seated = entrants[0].cup["play"]["deal"], []
        playing = site._replace(solution=await asyncio.to_thread(solution_of, site.server, deal))

        async def take_cards(entrant: Entrant) -> None:
            entrant.site = playing
            await entrant.send({"type": "open", "deal": deal})
            seated.append((time.monotonic() - start) * 1000)

        # The one who heard soonest knows the start best, and cannot be early.
        start = min(entrant.starts_at for entrant in entrants)
        await asyncio.sleep(start - COUNTDOWN_SECONDS - time.monotonic())
        with watched(site, "at the start"):
            await asyncio.sleep(start + 0.002 - time.monotonic())
            cpu = site.cpu_seconds()
            await each(entrants, take_cards)
            figures = f"{percentiles(seated)}, {site.cpu_seconds() - cpu:.2f} s of CPU"
            report(f"{ENTRANTS} entrants of a cup get their cards", figures)
            await asyncio.sleep(3)

        with watched(site, "during play"):
            cpu, heard = site.cpu_seconds(), entrants[-1].bytes_heard
            delays = await paced(entrants, Entrant.move, every=1, times=PLAYED_SECONDS)
            share, kib = (site.cpu_seconds() - cpu) / PLAYED_SECONDS, (entrants[-1].bytes_heard - heard) / 1024
            figures = f"{percentiles(delays)}, {share:.0%} of a core, {kib / PLAYED_SECONDS:.1f} KiB/s to each"
            report("  then a move a second each", figures)

        with watched(site, "while the round is scored"):
            skip(site.server, seconds=start + 60 - time.monotonic())
            await each(entrants, lambda entrant: entrant.until_dealt(2))
        for entrant in entrants:
            entrant.listening.cancel()

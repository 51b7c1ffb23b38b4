"""Whole visits, as Chromium makes them."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from datetime import timedelta
from itertools import count, islice
from statistics import median
from typing import Any

from benchmarks.server.bots import Bot, crowd, each, paced
from benchmarks.server.recording import Recording, Wave, recorded_visits
from benchmarks.server.reporting import percentiles, report
from benchmarks.server.servers import Site, baseline, canfield
from benchmarks.server.visitors import Visitor

CROWD = 2000
ARRIVING_SECONDS = 10
PLAYING_SECONDS = 30
ROUNDS = 3
COSTED_VISITS, AT_ONCE = 100, 20
STOCK_SOCKETS, STOCK_MESSAGES = 200, 5
# The browser looks for a new service worker about this long after the cards.
SETTLING_AFTER_SECONDS = 1


@asynccontextmanager
async def club(size: int, **options: Any) -> AsyncIterator[Site]:
    """A site with `size` players who won yesterday, and a full board today."""
    with canfield(**options) as site:
        today = site.server.now()
        site.server.set_clock(today - timedelta(days=1))
        await _win(site._replace(solution=site.server.daily()["solution"]), 1)
        site.server.set_clock(today)
        site.server.shell(f"from benchmarks.server.regulars import add_regulars; add_regulars({size})")
        await _win(site, 30)
        yield site


async def _win(site: Site, winners: int) -> None:
    async with crowd(site, winners) as bots:
        for _ in site.solution:
            await each(bots, Bot.move)


def regular_tokens() -> Iterator[str]:
    """Those that `add_regulars` gave."""
    return (f"{number:040x}" for number in count())


def regulars(site: Site, recording: Recording) -> Iterator[Visitor]:
    return (Visitor(site, recording, token) for token in regular_tokens())


async def cpu_ms(site: Site, visitors: list[Visitor], waves: list[Wave], at_once: int = AT_ONCE) -> float:
    """For each visitor."""
    cpu = site.cpu_seconds()
    await each(visitors, lambda visitor: visitor.replay(waves), at_once)
    return (site.cpu_seconds() - cpu) / len(visitors) * 1000


def leave(visitors: Iterable[Visitor]) -> None:
    for visitor in visitors:
        visitor.leave()


async def cost_of_a_visit() -> None:
    first, returning = await recorded_visits()
    costs: dict[str, list[tuple[float, float]]] = defaultdict(list)
    with baseline("stock") as stock:
        async with club(ROUNDS * COSTED_VISITS + 1) as site, crowd(stock, STOCK_SOCKETS) as bots:

            async def stock_ms() -> float:
                cpu = stock.cpu_seconds()
                for _ in range(STOCK_MESSAGES):
                    await each(bots, Bot.move)
                return (stock.cpu_seconds() - cpu) / (STOCK_MESSAGES * len(bots)) * 1000

            async def measure(what: str, visitors: list[Visitor], waves: list[Wave], at_once: int = AT_ONCE) -> None:
                cost = await cpu_ms(site, visitors, waves, at_once)
                costs[what].append((cost, cost / await stock_ms()))

            known = regulars(site, returning)
            for visitor in (Visitor(site, first), next(known)):
                await visitor.replay(visitor.recording.whole)
                visitor.leave()
            for _ in range(ROUNDS):
                new, old = [Visitor(site, first) for _ in range(COSTED_VISITS)], [*islice(known, COSTED_VISITS)]
                await measure(
                    f"a first visit to its cards, {_requests(first.arrival)} (allowed: 20)", new, first.arrival
                )
                await measure(f"  then the files for offline play, {_requests(first.settling)}", new, first.settling)
                leave(new)
                await measure(f"a returning visit to its cards, {_requests(returning.arrival)}", old, returning.arrival)
                await measure("  then the look for a new service worker", old, returning.settling)
                await measure(f"  the game, {len(returning.play)} actions", old, returning.play, len(old))
                await measure("  the win dialog", old, returning.win_dialog)
                await measure("  the board", old, returning.board)
                leave(old)
    for what, rounds in costs.items():
        cost, messages = map(median, zip(*rounds, strict=True))
        report(what, f"{cost:.1f} ms of CPU, {messages:.1f} messages of the stock consumer")


def _requests(waves: list[Wave]) -> str:
    return (
        f"{sum(step.kind in ('request', 'handshake') for wave in waves for steps in wave for step in steps)} requests"
    )


async def arrivals(**options: Any) -> None:
    """Each presses Start as soon as the page allows, and stays."""
    first, returning = await recorded_visits()
    async with club(ROUNDS * CROWD, **options) as site:
        known = regulars(site, returning)
        for _ in range(ROUNDS):
            await rush(site, [*islice(known, CROWD)], "returning players", " (target: p99 under 1 s)")
        await rush(site, [Visitor(site, first) for _ in range(CROWD // 4)], "newcomers")


async def rush(site: Site, visitors: list[Visitor], who: str, target: str = "") -> None:
    async def arrive(visitor: Visitor) -> None:
        await visitor.arrive()
        settling.create_task(settle(visitor))

    async def settle(visitor: Visitor) -> None:
        await asyncio.sleep(SETTLING_AFTER_SECONDS)
        await visitor.replay(visitor.recording.settling)

    cpu = site.cpu_seconds()
    async with asyncio.TaskGroup() as settling:
        delays = await paced(visitors, arrive, ARRIVING_SECONDS, times=1)
    figure = f"{percentiles(delays)}, {(site.cpu_seconds() - cpu) / len(visitors) * 1000:.1f} ms of CPU each"
    report(f"{len(visitors):,} {who} in {ARRIVING_SECONDS} s, to their cards{target}", figure)
    leave(visitors)
    await asyncio.sleep(3)


class Seat:
    """Has a player at all times: whoever has won leaves, and the next one arrives."""

    def __init__(self, waiting: Iterator[Visitor]) -> None:
        self._waiting = waiting
        self.visitor = next(waiting)
        self.moves = iter(self.visitor.recording.play)
        self.is_changing = False

    async def change(self, after_win: list[Wave]) -> None:
        await self.visitor.replay(after_win)
        self.visitor.leave()
        self.visitor = next(self._waiting)
        await self.visitor.arrive()
        await self.visitor.replay(self.visitor.recording.settling)
        self.moves, self.is_changing = iter(self.visitor.recording.play), False


@asynccontextmanager
async def seated(site: Site, recording: Recording, size: int) -> AsyncIterator[list[Seat]]:
    """Each at a random point of the game, so that wins come as they would from a real crowd."""
    waiting, chance = regulars(site, recording), random.Random(0)
    seats = [Seat(waiting) for _ in range(size)]
    await each(seats, lambda seat: seat.visitor.arrive(), 4 * AT_ONCE)
    await each(seats, lambda seat: seat.visitor.replay(islice(seat.moves, chance.randrange(len(recording.play)))), 200)
    yield seats
    leave(seat.visitor for seat in seats)


async def play_on(site: Site, seats: list[Seat], after_win: list[Wave], seconds: int = PLAYING_SECONDS) -> str:
    """A move a second at each seat."""

    async def move(seat: Seat) -> bool:
        if seat.is_changing:
            return False
        wave = next(seat.moves)
        await seat.visitor.replay([wave])
        if wave is seat.visitor.recording.play[-1]:
            seat.is_changing = True
            changes.create_task(seat.change(after_win))
        return True

    cpu, start = site.cpu_seconds(), time.monotonic()
    async with asyncio.TaskGroup() as changes:
        delays = await paced(seats, move, every=1, times=seconds)
    return f"{percentiles(delays)}, {(site.cpu_seconds() - cpu) / (time.monotonic() - start):.0%} of a core"


async def steady(**options: Any) -> None:
    returning = (await recorded_visits()).returning
    async with club(3 * CROWD, **options) as site, seated(site, returning, CROWD) as seats:
        for _ in range(ROUNDS):
            figure = await play_on(site, seats, after_win=[])
            report(f"{CROWD:,} with both sockets, a move a second (target: p99 under 50 ms)", figure)
        after_win = [*returning.win_dialog, *returning.board]
        report("  when each winner also opens the win dialog and the board", await play_on(site, seats, after_win))
        leave(seat.visitor for seat in seats[CROWD // 2 :])
        report(f"  the same with {CROWD // 2:,}", await play_on(site, seats[: CROWD // 2], after_win))

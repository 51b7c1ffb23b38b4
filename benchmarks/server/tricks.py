"""What each speed trick is worth that leans on a library's private parts. One that saves under 15% must go."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AsyncExitStack
from itertools import islice
from statistics import median

from benchmarks.server.recording import recorded_visits
from benchmarks.server.reporting import report
from benchmarks.server.visits import club, cpu_ms, leave, regulars
from tests.support.server import ROOT

TRICKS = ("prepared", "Gated", "NoLogContext", "ShortFrames", "DirectWrites", "SendingAtOnce")
ROUNDS, VISITS, MOVES = 7, 150, 25


async def worth(tricks: Sequence[str] = TRICKS) -> None:
    """A server without each takes turns with one that has them all."""
    returning = (await recorded_visits()).returning
    stages = {"an arrival": (returning.arrival, 10), "a move": (returning.play[:MOVES], VISITS)}
    costs: dict[tuple[str, str], list[float]] = defaultdict(list)
    async with AsyncExitStack() as stack:
        sites = {}
        for trick in ("", *tricks):
            program = [sys.executable, str(ROOT / "benchmarks/server/without.py"), trick]
            site = await stack.enter_async_context(club(ROUNDS * VISITS, program=program))
            sites[trick] = site, regulars(site, returning)
        for _ in range(ROUNDS):
            for trick, (site, waiting) in sites.items():
                visitors = [*islice(waiting, VISITS)]
                for stage, (waves, at_once) in stages.items():
                    costs[trick, stage].append(await cpu_ms(site, visitors, waves, at_once))
                leave(visitors)
    for trick in tricks:
        savings = {
            stage: median(1 - own / other for own, other in zip(costs["", stage], costs[trick, stage], strict=True))
            for stage in stages
        }
        report(f"CPU saved by {trick}", ", ".join(f"{saving:.0%} of {stage}" for stage, saving in savings.items()))

"""What each speed trick is worth that leans on a library's private parts. One that saves under 15% must go."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AsyncExitStack
from itertools import chain, islice

from benchmarks.server.recording import recorded_visits
from benchmarks.server.reporting import report
from benchmarks.server.servers import beside
from benchmarks.server.visitors import Visitor
from benchmarks.server.visits import club, cpu_ms, leave, regular_tokens
from tests.support.server import ROOT

TRICKS = ("prepared", "Gated", "OwnFrames")
TURNS, NEWCOMERS_PER_TURN, ARRIVALS_PER_TURN, MOVES_PER_TURN = 12, 20, 40, 3


async def worth(tricks: Sequence[str] = TRICKS) -> None:
    """A server without each trick takes short turns with one that has them all, since the machine's speed drifts."""
    first, returning = await recorded_visits()
    moves = iter(returning.play)
    arrival = [*returning.arrival, *islice(moves, 2)]
    coming, arriving, moving = (defaultdict[str, float](float) for _ in range(3))
    async with AsyncExitStack() as stack:
        shared = await stack.enter_async_context(club((TURNS + 1) * ARRIVALS_PER_TURN * (len(tricks) + 1)))
        program, tokens = [sys.executable, str(ROOT / "benchmarks/server/without.py")], regular_tokens()
        sites = {trick: stack.enter_context(beside(shared, [*program, trick])) for trick in ("", *tricks)}
        playing: defaultdict[str, list[Visitor]] = defaultdict(list)
        for turn in range(TURNS + 1):
            for trick, site in sites.items():
                visitors = [Visitor(site, returning, next(tokens)) for _ in range(ARRIVALS_PER_TURN)]
                playing[trick] += visitors
                cost = await cpu_ms(site, visitors, arrival, len(visitors))
                arriving[trick] += cost if turn else 0  # The first turn warms a server up.
                newcomers = [Visitor(site, first) for _ in range(NEWCOMERS_PER_TURN)]
                cost = await cpu_ms(site, newcomers, [*first.arrival, *first.settling])
                coming[trick] += cost if turn else 0
                leave(newcomers)
        for _ in range(TURNS):
            waves = [*islice(moves, MOVES_PER_TURN)]
            for trick, site in sites.items():
                moving[trick] += await cpu_ms(site, playing[trick], waves, len(playing[trick]))
        leave(chain(*playing.values()))
    for trick in tricks:
        shares = (1 - costs[""] / costs[trick] for costs in (coming, arriving, moving))
        figure = "{:.0%} of a first visit, {:.0%} of a returning one, {:.0%} of a move".format(*shares)
        report(f"CPU saved by {trick}", figure)

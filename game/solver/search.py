"""The solver: passes of growing width until one wins or is complete. Importing this loads Numba."""

import math
import threading
import time
from collections.abc import Iterator
from functools import cache, lru_cache, reduce

import numpy as np

from game.engine import Action, Position, numbered_deck, opening_position, play
from game.solver.compiled import beam, judge, packing
from game.solver.moves import without_loops
from game.solver.verdict import DEFAULT_MEGABYTES, SearchResult, Verdict

# A pass is a width and a price on each action. Another price leads to other lines, so it wins other deals.
OPENING_PASSES = ((10, 6), (24, 1), (32, 0), (24, 3), (64, 1))
# A deal that these do not win is nearly always lost, which only a complete pass can show: the widest one comes next.
WIDER_PASSES = ((128, 0), (512, 0), (2048, 0), (8192, 0))
WIDEST_KEPT = 2048  # the memory that a wider pass has touched goes back to the system after the search
EXPANSIONS_BETWEEN_CLOCK_CHECKS = 2000
# Shortening searches again from points along the solution, given as shares of its length, with a price on each action.
SHORTENING_WIDTH, SHORTENING_PRICE, SHORTENING_STARTS = 32, 32, (0, 0.2, 0.4, 0.6)


class Search:
    """One budget of CPU time and memory, to spend on any number of passes."""

    def __init__(self, seconds: float, megabytes: int = DEFAULT_MEGABYTES, positions: float = math.inf) -> None:
        """A limit on `positions` ends a pass at the same point on every machine."""
        self._weights = warm_up()
        self._deadline = time.thread_time() + seconds
        self._beam = tables(megabytes)
        self._positions, self._most_positions = 0, positions

    def decide(self, position: Position) -> SearchResult:
        """The verdict, with the first solution that turns up."""
        for width, action_price in self._passes():
            outcome = self._pass(position, width, action_price, narrowing=True)
            if outcome == beam.WON:
                return SearchResult(Verdict.WINNABLE, self._solution(position), self._positions)
            if outcome == beam.LOST:
                return SearchResult(Verdict.UNWINNABLE, None, self._positions)
            if outcome != beam.INCONCLUSIVE:
                break
        return SearchResult(Verdict.UNKNOWN, None, self._positions)

    def shorten(self, position: Position, solution: list[Action], width: int = SHORTENING_WIDTH) -> list[Action]:
        """A solution that is no longer, and as a rule much shorter. Whoever follows it meets no position twice."""
        for share in SHORTENING_STARTS:
            kept = solution[: int(share * len(solution))]
            start = reduce(play, kept, position)
            if self._pass(start, width, SHORTENING_PRICE) == beam.WON:
                solution = min(solution, kept + self._solution(start), key=len)
        return without_loops(position, solution)

    def _passes(self) -> Iterator[tuple[int, int]]:
        widest = self._beam.nodes.shape[1]
        yield from OPENING_PASSES
        yield from ((width, action_price) for width, action_price in WIDER_PASSES if width < widest)
        yield widest, 0

    def _pass(self, position: Position, width: int, action_price: int, *, narrowing: bool = False) -> int:
        """How the pass ended: RUNNING if the time ran out."""
        if width > WIDEST_KEPT:
            _tables.cache_clear()
        deal, start = packing.pack(position)
        beam.begin(self._beam, start, width, action_price)
        if narrowing:
            beam.narrow_when_hopeful(self._beam)
        outcome = beam.RUNNING
        while outcome == beam.RUNNING and self._has_budget():
            outcome = beam.advance(self._beam, deal, self._weights, EXPANSIONS_BETWEEN_CLOCK_CHECKS)
        self._positions += int(self._beam.counters[beam.TRAIL_SIZE])
        return outcome

    def _has_budget(self) -> bool:
        positions = self._positions + int(self._beam.counters[beam.TRAIL_SIZE])
        return positions < self._most_positions and time.thread_time() < self._deadline

    def _solution(self, position: Position) -> list[Action]:
        return packing.unpack_line(position, beam.winning_moves(self._beam))


def solve(position: Position, seconds: float, megabytes: int = DEFAULT_MEGABYTES) -> SearchResult:
    """Decides `position` within so many CPU seconds. A solution has been replayed through the engine."""
    search = Search(seconds, megabytes)
    answer = search.decide(position)
    return answer._replace(solution=search.shorten(position, answer.solution)) if answer.solution else answer


def tables(megabytes: int) -> beam.Beam:
    """Kept for the thread's next search: touching fresh memory takes longer than most deals do."""
    return _tables(megabytes, threading.get_ident())


@lru_cache(maxsize=2)
def _tables(megabytes: int, thread: int) -> beam.Beam:
    return beam.allocate(megabytes << 20)


@cache
def warm_up() -> judge.Weights:
    """Compiles the search or loads it from the cache, so that no budget pays for that. Gives the judge's weights."""
    weights, small = judge.aligned(np.load(judge.WEIGHTS_FILE)), beam.allocate(1 << 20)
    deal, start = packing.pack(opening_position(numbered_deck(1)))
    beam.begin(small, start, 1, 0)
    beam.advance(small, deal, weights, 1)
    return weights

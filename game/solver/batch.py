"""Solving many numbered deals, on all cores."""

import math
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.connection import wait
from typing import NamedTuple

from game.engine import CLASSIC, Action, Rules, numbered_deck, opening_position
from game.solver.verdict import Verdict

# Results come in order. This many may be under way, so that one slow deal leaves no core idle.
LOOKAHEAD = 2000
Z_95 = 1.96


class Solved(NamedTuple):
    deal: int
    verdict: Verdict
    cpu_ms: int
    solution: list[Action] | None


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def solve_deal(number: int, seconds: float, megabytes: int, rules: Rules = CLASSIC) -> Solved:
    from game.solver.search import solve, warm_up

    warm_up()
    started = time.process_time()
    answer = solve(opening_position(numbered_deck(number), rules), seconds, megabytes)
    return Solved(number, answer.verdict, round(1000 * (time.process_time() - started)), answer.solution)


def solve_deals(
    numbers: Iterable[int], seconds: float, megabytes: int, processes: int, rules: Rules = CLASSIC
) -> Generator[Solved, None, None]:
    if processes == 1:
        yield from (solve_deal(number, seconds, megabytes, rules) for number in numbers)
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _end_with_parent)
    under_way: deque[Future[Solved]] = deque()
    try:
        for number in numbers:
            under_way.append(pool.submit(solve_deal, number, seconds, megabytes, rules))
            if len(under_way) > LOOKAHEAD:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        # After Ctrl-C, nobody wants to wait for the deals in hand.
        if under_way:
            for worker in multiprocessing.active_children():
                worker.terminate()
        pool.shutdown(cancel_futures=True)


def winnable_interval(winnable: int, unknown: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for the share of winnable deals, widened to let the undecided ones fall either way."""

    def bound(wins: int, sign: int) -> float:
        spread = Z_95 * math.sqrt(wins * (total - wins) / total + Z_95**2 / 4)
        return (wins + Z_95**2 / 2 + sign * spread) / (total + Z_95**2)

    return max(bound(winnable, -1), 0), min(bound(winnable + unknown, +1), 1)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        wait([parent.sentinel])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()

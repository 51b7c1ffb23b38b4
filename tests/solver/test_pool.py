import asyncio
import os
import time

import psutil
import pytest

from game.solver.pool import Busy, Pool, WorkerDied
from game.solver.worker import NICENESS
from tests.support.waiting import wait_for

PATIENCE = 120


def in_a_loop(test):
    """Runs the test with a pool of one worker and two places in the queue, and waits for its worker to retire."""

    def run():
        async def with_pool():
            before = set(psutil.Process().children())
            await test(Pool(workers=1, queue_size=2, idle_seconds=0.5))
            await asyncio.to_thread(wait_for, lambda: set(psutil.Process().children()) <= before)
            await asyncio.sleep(0.05)  # Lets the loop close the pipes.

        asyncio.run(with_pool())

    return run


@in_a_loop
async def test_jobs_share_one_other_process_at_low_priority(pool):
    first, second = await asyncio.gather(pool.run(PATIENCE, os.getpid), pool.run(PATIENCE, os.getpid))
    assert first == second != os.getpid()
    assert await pool.run(PATIENCE, os.nice, 0) == min(os.nice(0) + NICENESS, 19)


@in_a_loop
async def test_a_full_queue_refuses_at_once_and_recovers(pool):
    results = await asyncio.gather(*(pool.run(PATIENCE, abs, -n) for n in range(5)), return_exceptions=True)
    assert results[:3] == [0, 1, 2]
    assert [type(result) for result in results[3:]] == [Busy, Busy]
    assert await asyncio.gather(*(pool.run(PATIENCE, abs, -n) for n in range(3))) == [0, 1, 2]


@in_a_loop
async def test_giving_up_frees_the_place_and_never_mixes_up_results(pool):
    results = await asyncio.gather(*(pool.run(0.01, time.sleep, 0.3) for _ in range(3)), return_exceptions=True)
    assert [type(result) for result in results] == [Busy] * 3
    assert await asyncio.gather(*(pool.run(PATIENCE, abs, -n) for n in (7, 8))) == [7, 8]


@in_a_loop
async def test_a_dead_worker_is_replaced(pool):
    with pytest.raises(WorkerDied):
        await pool.run(PATIENCE, os._exit, 1)
    assert await pool.run(PATIENCE, abs, -7) == 7

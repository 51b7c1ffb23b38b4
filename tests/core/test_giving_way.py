import asyncio
import time

import pytest

from game.realtime import feed


@pytest.mark.parametrize(("most_seconds", "slow_rounds", "waits_for_all"), [(60, 10, True), (0.01, 1000, False)])
def test_a_broadcast_gives_way_to_a_busy_loop_for_a_while(monkeypatch, most_seconds, slow_rounds, waits_for_all):
    monkeypatch.setattr(feed, "MOST_GIVING_WAY_SECONDS", most_seconds)

    async def keep_busy():
        for _ in range(slow_rounds):
            time.sleep(feed.SLOW_ROUND_SECONDS)  # noqa: ASYNC251 (this is what a busy loop is)
            await asyncio.sleep(0)

    async def run():
        busy = asyncio.create_task(keep_busy())
        await feed._give_way()
        return busy.done()

    assert asyncio.run(run()) == waits_for_all

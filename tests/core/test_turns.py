"""Taking turns at the interpreter lock never holds anybody for good."""

import asyncio
import threading
import time

import pytest
from django.db import connection

from game.realtime import feed, turns
from game.realtime.turns import turn_alone


def loop_runs_during_turn(pieces_of_work, patience_seconds):
    def work(loop):
        ran = threading.Event()
        with turn_alone(loop, pieces_of_work):
            loop.call_soon_threadsafe(ran.set)
            return ran.wait(patience_seconds)

    async def run():
        return await asyncio.to_thread(work, asyncio.get_running_loop())

    return asyncio.run(run())


@pytest.fixture
def endless_turns(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 60)
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 60)


def test_the_loop_stands_still_for_a_crowd_on_sqlite_alone(endless_turns):
    on_sqlite = connection.vendor == "sqlite"

    assert loop_runs_during_turn(2, 0.1 if on_sqlite else 30) != on_sqlite


def test_the_loop_runs_on_during_one_piece_of_work(endless_turns):
    assert loop_runs_during_turn(1, 30)


def test_the_loop_runs_on_when_a_turn_lasts_long():
    assert loop_runs_during_turn(2, 30)


@pytest.mark.parametrize("is_closed", [False, True])
def test_work_is_done_though_the_loop_never_answers(is_closed):
    loop, done = asyncio.new_event_loop(), []
    if is_closed:
        loop.close()

    with turn_alone(loop, 2):
        done.append("work")
    loop.close()

    assert done == ["work"]


@pytest.mark.parametrize(("most_seconds", "slow_rounds", "waits_for_all"), [(60, 10, True), (0.01, 1000, False)])
def test_a_broadcast_gives_way_to_a_busy_loop_for_a_while(monkeypatch, most_seconds, slow_rounds, waits_for_all):
    monkeypatch.setattr(feed, "MOST_GIVING_WAY_SECONDS", most_seconds)

    async def keep_busy():
        for _ in range(slow_rounds):
            time.sleep(feed.SLOW_ROUND_SECONDS)  # noqa: ASYNC251 (this is what a busy loop is)
            await asyncio.sleep(0)

    async def run():
        busy = asyncio.create_task(keep_busy())
        await feed.give_way()
        return busy.done()

    assert asyncio.run(run()) == waits_for_all

"""The order of service, with workers that finish a job only when the test says so."""

import asyncio
import json
from contextlib import suppress
from types import SimpleNamespace

import pytest

from game import engine
from game.coach import limits, queue
from game.coach.reviews import Reviews
from game.coach.waiting_line import Priority, WaitingLine
from game.refusals import RateLimited
from game.solver.analysis import Judged, Stretch
from game.solver.pool import WorkerDied


class Desk:
    """The real queue and line. It stands in for their pool, and makes the sockets that ask."""

    def __init__(self, workers=1):
        self.line = WaitingLine(self, workers)
        self.queue = queue.SearchQueue(self.line)
        self.begun, self.heard, self.tasks = [], [], []
        self._finishing = asyncio.Semaphore(0)

    async def run(self, _patience, _job, name):
        self.begun.append(name)
        await self._finishing.acquire()

    async def ask(self, kind, player, address="school", jobs=1, run="r"):
        async def search():
            for done in range(jobs):
                await self.line.run(600, str, f"{kind} {player}")
                self.line.note_done((done + 1) / jobs)
            return {"player": player}

        reply = await self.queue.submit(Asker(self, address), player, {"about": kind, "run": run, "seq": 0}, search)
        await settle()
        return reply

    async def finish(self, jobs):
        for _ in range(jobs):
            self._finishing.release()
            await settle()

    def advised(self):
        return [(advice["about"], advice["player"]) for advice in self.heard if advice["type"] == "advice"]


class Asker:
    def __init__(self, desk, address):
        self.handshake = SimpleNamespace(address=address, language="en")
        spawn = lambda work: desk.tasks.append(asyncio.create_task(work))  # noqa: E731
        self.services = SimpleNamespace(scheduler=SimpleNamespace(spawn=spawn))
        self.push = lambda _topic, text: desk.heard.append(json.loads(text))

    async def read(self, *_):
        """The hourly rates have their own tests."""


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


def at_a_desk(test):
    def run(settings):
        settings.CANFIELD_LIMITS = True
        asyncio.run(test(Desk()))

    return run


@at_a_desk
async def test_a_class_gets_all_its_hints_first_and_then_one_whole_review_after_another(desk):
    pupils = range(1, 31)
    assert [(await desk.ask("analyse", pupil, jobs=3))["ahead"] for pupil in pupils] == list(range(30))
    for pupil in pupils:
        await desk.ask("advise", pupil)
    await desk.finish(120)
    reviews = [f"analyse {pupil}" for pupil in pupils for _ in range(3)]
    assert desk.begun == [reviews[0], *(f"advise {pupil}" for pupil in pupils), *reviews[1:]]
    assert desk.advised() == [(kind, pupil) for kind in ("advise", "analyse") for pupil in pupils]


@at_a_desk
async def test_addresses_take_turns(desk):
    for pupil in (1, 2, 3, 4):
        await desk.ask("analyse", pupil)
    await desk.ask("analyse", 5, address="home")
    await desk.finish(5)
    assert [player for _, player in desk.advised()] == [1, 2, 5, 3, 4]


@at_a_desk
async def test_a_review_made_ahead_gives_way_after_each_job(desk):
    async def ahead():
        with desk.line.standing_in(desk.line.join(Priority.AHEAD)):
            for _ in range(2):
                await desk.line.run(600, str, "ahead")

    desk.tasks.append(asyncio.create_task(ahead()))
    await settle()
    await desk.ask("analyse", 1, jobs=2)
    await desk.finish(4)
    assert desk.begun == ["ahead", "analyse 1", "analyse 1", "ahead"]


@at_a_desk
async def test_two_workers_serve_the_two_oldest(_desk):
    desk = Desk(workers=2)
    assert [(await desk.ask("analyse", pupil, jobs=2))["ahead"] for pupil in (1, 2, 3)] == [0, 0, 1]
    await desk.finish(6)
    assert desk.begun == [f"analyse {pupil}" for pupil in (1, 2, 1, 2, 3, 3)]


@at_a_desk
async def test_asking_again_keeps_the_place_and_both_sockets_hear(desk):
    first = await desk.ask("analyse", 1, jobs=2)
    await desk.ask("analyse", 2)
    await desk.finish(1)
    assert await desk.ask("analyse", 1, jobs=2) == first | {"done": 0.5}
    await desk.finish(2)
    assert [player for _, player in desk.advised()] == [1, 1, 2]


@at_a_desk
async def test_nobody_fills_the_queue_and_waiting_reviews_cost_no_hint(desk):
    for run in range(limits.SEARCHES_AT_ONCE_PER_PLAYER):
        await desk.ask("analyse", 1, run=run)
    with pytest.raises(RateLimited, match="your last questions"):
        await desk.ask("outlook", 1)
    for address, most in [("school", limits.SEARCHES_AT_ONCE_PER_ADDRESS), (None, limits.QUEUED_SEARCHES)]:
        with suppress(RateLimited):
            for player in range(1000, 2000):
                await desk.ask("analyse", player, address or player)
        assert len(desk.line.places(Priority.REVIEW)) == most
    assert (await desk.ask("advise", 1))["ahead"] == 0


def test_those_who_wait_hear_their_place_and_the_share_done(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_BETWEEN_PROGRESS", 0)

    async def wait():
        desk = Desk()
        await desk.ask("analyse", 1, jobs=4)
        await desk.ask("analyse", 2)
        await desk.finish(1)
        return {told["ticket"]: (told["type"], told["ahead"], told["done"]) for told in desk.heard}

    assert asyncio.run(wait()) == {1: ("progress", 0, 0.25), 2: ("progress", 1, 0)}


def test_a_review_that_failed_goes_on_where_it_was():
    stretches, asked = [Stretch(start, start + 1, []) for start in range(3)], []

    async def run(_patience, _job, stretch, *_):
        asked.append(stretch.start)
        if len(asked) == 3:
            raise WorkerDied
        return Judged([stretch.start], [], 0)

    reviews = Reviews(SimpleNamespace(run=run, note_done=lambda _: None))
    with pytest.raises(WorkerDied):
        asyncio.run(reviews.judge(stretches, ["D"] * 3, engine.CLASSIC))
    judged = asyncio.run(reviews.judge(stretches, ["D"] * 3, engine.CLASSIC))
    assert (asked, [found.chances for found in judged]) == ([0, 1, 2, 2], [[0], [1], [2]])

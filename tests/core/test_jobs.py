"""When a recurring job runs, and when it sleeps."""

import asyncio
from datetime import timedelta

import pytest

from game import clock
from game.realtime import jobs
from game.realtime.jobs import Job
from game.refusals import Unavailable
from tests.races.stage import Clock
from tests.support.realtime import own_services, until


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(jobs, "LOOK_AT_CLOCK_SECONDS", 0.001)
    monkeypatch.setattr(jobs, "RETRY_SECONDS", 0.001)


def start(outcomes, **options):
    """A job that gives or raises each of `outcomes` in turn, and the list that counts its runs."""
    runs, services = [], own_services()

    async def work():
        runs.append(outcome := outcomes.pop(0) if outcomes else None)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    services.add_jobs([Job(work, **options)])
    services.scheduler.start()
    return runs, services


async def assert_rests_after(runs, count):
    await until(lambda: len(runs) >= count)
    await asyncio.sleep(0.05)
    assert len(runs) == count


def test_a_job_runs_at_the_start_and_once_for_notices_that_come_together():
    async def story():
        runs, services = start([], woken_by=["topic"])
        await assert_rests_after(runs, 1)
        for topic in ("topic", "topic", "other"):
            services.bus.publish(topic, {})
        await assert_rests_after(runs, 2)

    asyncio.run(story())


def test_a_job_wakes_when_the_wall_clock_reaches_its_moment(monkeypatch):
    time = Clock(monkeypatch)

    async def story():
        runs, _services = start([clock.now() + timedelta(days=1)])
        await assert_rests_after(runs, 1)
        time.run(24 * 3600)
        await assert_rests_after(runs, 2)

    asyncio.run(story())


def test_a_job_that_fails_tries_again_until_it_succeeds(caplog):
    async def story():
        await assert_rests_after(start([Unavailable(), ValueError("a fault")])[0], 3)

    asyncio.run(story())
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [ValueError]


def test_a_job_can_run_every_so_often_with_no_notice():
    async def story():
        runs, _services = start([], every=timedelta(milliseconds=1))
        await until(lambda: len(runs) > 3)

    asyncio.run(story())

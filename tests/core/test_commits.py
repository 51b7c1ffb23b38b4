"""Shared commits, on the real writer thread."""

import asyncio
import socket
import threading
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection

from game import clock
from game.limits import Rate
from game.models import JournalPage, Lease, Run
from game.numbered import NumberedMode
from game.players.visitor import Visitor
from game.refusals import NotFound, RateLimited, Unavailable
from game.runs import journal, starting, steps
from game.runs.finding import current_run
from game.runs.live import LiveRun
from tests.support.realtime import own_services, until
from tests.support.stopped_clock import stop_clock

pytestmark = pytest.mark.django_db(transaction=True)

services = own_services()
writer, write, write_together = services.writer, services.write, services.writer.write_together


def in_one_commit(*writes):
    """Holds the writer until all of them are waiting, and gives each one's result or exception."""

    async def run():
        holding, all_waiting = threading.Event(), threading.Event()
        held = asyncio.create_task(write(lambda: (holding.set(), all_waiting.wait())))
        await asyncio.to_thread(holding.wait)
        tasks = [asyncio.ensure_future(start()) for start in writes]
        await asyncio.sleep(0)
        all_waiting.set()
        await held
        return await asyncio.gather(*tasks, return_exceptions=True)

    return asyncio.run(run())


def lease(name):
    return Lease.objects.create(job=name, taken_at=clock.now()).job


def new_run(number):
    return LiveRun(starting.open_deal(NumberedMode(), Visitor(f"{number:032x}", "here"), "13"))


def test_writes_that_wait_together_are_stored_together():
    batches = []

    def store(items):
        batches.append(items)
        return [item * 2 for item in items]

    assert in_one_commit(*(lambda item=item: write_together(store, item) for item in range(3))) == [0, 2, 4]
    assert batches == [[0, 1, 2]]


def refuses():
    lease("half done")
    raise NotFound


def fails_at_the_commit():
    JournalPage.objects.create(run_id=404, number=0, entries=b"")


def fails_as_an_outage():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT * FROM nowhere"
            if connection.vendor == "sqlite"
            else "SELECT pg_terminate_backend(pg_backend_pid())"
        )


@pytest.mark.parametrize(
    ("bad_job", "error"),
    [
        (refuses, NotFound),
        (lambda: lease("first"), IntegrityError),
        (fails_at_the_commit, Unavailable),
        (fails_as_an_outage, Unavailable),
    ],
)
def test_one_bad_write_fails_alone(bad_job, error):
    step = new_run(1).step("D")
    first, bad, moved, last = in_one_commit(
        lambda: write(lease, "first"),
        lambda: write(bad_job),
        lambda: steps.store(writer, step),
        lambda: write(lease, "last"),
    )

    assert (first, type(bad), moved, last) == ("first", error, True, "last")
    assert set(Lease.objects.values_list("job", flat=True)) == {"first", "last"}
    assert Run.objects.get().seq == 1


def test_of_two_steps_on_one_run_only_the_first_is_stored():
    contested, other = new_run(1), new_run(2)
    tries = [contested.step("3F"), contested.step("D"), other.step("D")]

    assert in_one_commit(*(lambda step=step: steps.store(writer, step) for step in tries)) == [True, False, True]
    stored = [journal.entries_of(run) for run in Run.objects.order_by("id")]
    assert [[entry.action for entry in entries] for entries in stored] == [["3F"], ["D"]]


def test_a_run_that_has_changed_hands_takes_no_step_from_its_old_owner():
    run, other = new_run(1), new_run(2)
    Run.objects.filter(pk=run.id).update(player_id=other.player_id)

    assert asyncio.run(steps.store(writer, run.step("D"))) is False


@pytest.mark.parametrize("way_back", ["a move", "a move that is stored alone", "opening it"])
def test_the_game_that_a_player_went_back_to_on_a_later_day_is_their_current_one(monkeypatch, way_back):
    visitor = Visitor("a" * 32, "here")
    earlier = LiveRun(starting.open_deal(NumberedMode(), visitor, "13"))
    stop_clock(monkeypatch, clock.now() + timedelta(days=1))
    starting.open_deal(NumberedMode(), visitor, "14")
    assert current_run(visitor.player, "no daily").deal == "14"

    stop_clock(monkeypatch, clock.now() + timedelta(minutes=1))
    if way_back == "a move":
        assert asyncio.run(steps.store(writer, earlier.step("D")))
    elif way_back == "opening it":
        starting.open_deal(NumberedMode(), visitor, "13")
    else:
        assert steps.store_alone(earlier.step("D"))
    assert current_run(visitor.player, "no daily").deal == "13"


@pytest.mark.parametrize(("right_of_way_seconds", "overtakes"), [(60, False), (0.01, True)])
def test_a_query_waits_for_a_shared_commit_until_that_has_lost_its_right_of_way(
    monkeypatch, right_of_way_seconds, overtakes
):
    monkeypatch.setattr("game.realtime.writer.RIGHT_OF_WAY_SECONDS", right_of_way_seconds)
    storing, may_end = threading.Event(), threading.Event()

    def store(items):
        storing.set()
        may_end.wait()
        return items

    async def read_meanwhile():
        await asyncio.to_thread(storing.wait)
        reading = asyncio.create_task(services.read(Lease.objects.count))
        done, _waiting = await asyncio.wait([reading], timeout=30 if overtakes else 0.2)
        may_end.set()
        return bool(done), await reading

    *_stored, read = in_one_commit(lambda: write_together(store, 1), lambda: write_together(store, 2), read_meanwhile)
    assert read == (overtakes, 0)


def test_a_job_falls_to_one_caller_in_each_interval(monkeypatch):
    def turns():
        return in_one_commit(
            *[lambda: services.scheduler.with_lease("job", timedelta(hours=1), lambda: asyncio.sleep(0))] * 3
        )

    start = clock.now()
    assert turns() == [True, False, False]
    for minutes, first in ((59, False), (61, True), (-600, True)):
        stop_clock(monkeypatch, start + timedelta(minutes=minutes))
        assert turns() == [first, False, False]


def test_a_lease_is_renewed_while_its_job_runs(monkeypatch):
    now, life, rival = [clock.now()], timedelta(milliseconds=30), own_services().scheduler
    monkeypatch.setattr(clock, "now", lambda: now[0])

    async def rival_gets_it():
        return await rival.with_lease("job", life, lambda: asyncio.sleep(0))

    async def long_job():
        for _ in range(3):
            now[0] += life * 0.9
            await until(Lease.objects.filter(taken_at=now[0]).exists)
            assert not await rival_gets_it()

    async def run():
        async with asyncio.timeout(60):
            assert await services.scheduler.with_lease("job", life, long_job)
        await write(lambda: None)  # A renewal that was under way is over.
        now[0] += life * 2
        assert await rival_gets_it()

    asyncio.run(run())


def test_the_writer_never_waits_for_redis(settings):
    """Nothing answers on this socket, as with a Redis that hangs. It shows whether anything called."""
    rate = Rate("hanging", "2/hour")
    with socket.create_server(("127.0.0.1", 0)) as hanging:
        hanging.setblocking(False)
        settings.REDIS_URL = f"redis://127.0.0.1:{hanging.getsockname()[1]}/0"
        outcomes = in_one_commit(*[lambda: write(rate.spend, "someone")] * 3)
        assert [type(outcome) for outcome in outcomes] == [type(None), type(None), RateLimited]
        with pytest.raises(BlockingIOError):
            hanging.accept()

        asyncio.run(services.read(rate.spend, "someone else"))
        hanging.accept()[0].close()


def test_moves_are_stored_with_debug_on(settings):
    settings.DEBUG = True
    assert asyncio.run(steps.store(writer, new_run(1).step("D"))) is True


def test_a_pile_of_one_kind_of_job_holds_up_no_other_write(monkeypatch):
    monkeypatch.setattr("game.realtime.writer.SECONDS_PER_KIND", 1e-9)
    order = []

    def piled(number):
        order.append(number)
        return lease(str(number))

    pile = [lambda number=number: write(piled, number) for number in range(3)]
    others = [lambda: write(lambda: order.append("job")), lambda: write_together(lambda _: [order.append("move")], 0)]
    assert in_one_commit(*pile, *others) == ["0", "1", "2", None, None]
    assert order == ["move", 0, "job", 1, 2]


def test_a_pile_that_was_put_off_holds_up_no_page(monkeypatch):
    monkeypatch.setattr("game.realtime.writer.SECONDS_PER_KIND", 1e-9)
    monkeypatch.setattr("game.realtime.writer.LATE_SECONDS", -1)

    def pages_may_begin():
        return writer._keeping_up.is_set()

    assert in_one_commit(*[lambda: write(pages_may_begin)] * 3) == [False, True, True]

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import transaction

from game import clock
from game.contests import outages
from game.contests.outages import Gap, OutageWatch, gaps
from game.models.outage import Outage
from tests.races.stage import Clock

pytestmark = pytest.mark.django_db


@pytest.fixture
def time(monkeypatch):
    moved = Clock(monkeypatch)
    monkeypatch.setattr(outages, "time", SimpleNamespace(monotonic=lambda: moved.uptime_ms / 1000))
    return moved


@pytest.fixture
def start_worker(time, django_capture_on_commit_callbacks):
    class Worker:
        """Stands in for a process's services, and does their work on the spot."""

        def __init__(self):
            self.scheduler, self.contest_is_on, self.commit_seconds = self, True, 0
            self.watch = OutageWatch(self)
            self.watch.watch_while(SimpleNamespace(exists=lambda: self.contest_is_on))
            self.beat()

        def every(self, _seconds, job):
            self._job = job

        async def read(self, query):
            return query()

        async def write(self, change):
            with django_capture_on_commit_callbacks(execute=True), transaction.atomic():
                change()
                time.run(self.commit_seconds)

        def beat(self):
            with pytest.raises(StopIteration):
                self._job().send(None)

    return Worker


def run(time, seconds, *workers):
    for _ in range(seconds):
        time.run(1)
        for worker in workers:
            worker.beat()


def lengths():
    return [round((outage.ended_at - outage.began_at).total_seconds()) for outage in Outage.objects.order_by("id")]


def test_a_restart_of_the_only_worker_is_an_outage(time, start_worker):
    run(time, 10, start_worker())
    assert lengths() == []
    time.run(30)
    run(time, 10, start_worker())
    assert lengths() == [30]


def test_a_restart_of_one_worker_of_two_is_none(time, start_worker):
    one, other = start_worker(), start_worker()
    run(time, 5, one, other)
    run(time, 30, other)
    run(time, 5, start_worker(), other)
    assert lengths() == []


@pytest.mark.parametrize(("seconds", "stored"), [(2, []), (20, [20])])
def test_a_silence_of_all_workers_is_stored_once_unless_it_is_brief(time, start_worker, seconds, stored):
    workers = start_worker(), start_worker()
    time.run(seconds - 1)
    run(time, 5, *workers)
    assert lengths() == stored


def test_a_commit_that_hangs_is_an_outage(time, start_worker):
    worker = start_worker()
    worker.commit_seconds = 29
    run(time, 1, worker)
    worker.commit_seconds = 0
    run(time, 5, worker)
    assert lengths() == [30]


def test_the_quiet_between_contests_is_no_outage(time, start_worker):
    worker = start_worker()
    worker.contest_is_on = False
    run(time, 60, worker)
    worker.contest_is_on = True
    run(time, 5, worker)
    assert lengths() == []


@pytest.mark.parametrize("seconds", [3600, -3600])
def test_setting_the_clock_is_no_outage(time, start_worker, seconds):
    worker = start_worker()
    time.set_back(seconds)
    run(time, 5, worker)
    assert lengths() == []


def test_an_outage_noted_in_a_transaction_that_fails_is_noted_again(time, start_worker):
    worker = start_worker()
    time.run(29)
    with transaction.atomic():
        worker.watch.note()
        transaction.set_rollback(True)
    run(time, 1, worker)
    assert lengths() == [30]


def test_gaps_are_the_outages_that_a_contest_met_by_its_own_clock():
    start = clock.now()
    for began, ended in [(-60, -30), (-5, 10), (20, 30), (55, 90), (100, 110)]:
        Outage.objects.create(began_at=start + timedelta(seconds=began), ended_at=start + timedelta(seconds=ended))
    assert gaps(start, 60_000) == [Gap(0, 10_000), Gap(20_000, 30_000), Gap(55_000, 90_000)]

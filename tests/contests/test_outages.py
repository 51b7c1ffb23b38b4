import secrets
from collections import defaultdict
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import transaction

from game import clock
from game.contests.feed import PROGRESS_TOPIC
from game.contests.outages import STARTED, Gap, OutageWatch, gaps_among, outages_since
from game.models.outage import Heartbeat, Outage
from game.refusals import Unavailable
from tests.races.stage import Clock

pytestmark = pytest.mark.django_db


@pytest.fixture
def time(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def contest(time):
    """Stands in for the query of those that run."""
    contest = SimpleNamespace(is_on=False, starts_at=clock.now(), listeners=defaultdict(list))

    def start():
        contest.is_on = True
        for listener in contest.listeners[STARTED]:
            listener({})

    contest.start = start
    contest.exists = lambda: contest.is_on
    contest.aggregate = lambda **_: {"first": contest.starts_at if contest.is_on else None}
    return contest


@pytest.fixture
def start_worker(time, contest, django_capture_on_commit_callbacks):
    class Worker:
        """Stands in for a process's services, and does their work on the spot."""

        def __init__(self):
            self.commit_seconds, self.is_refused, self.reads = 0, False, 0
            self.bus = SimpleNamespace(process=secrets.token_hex(6), listen=self.listen)
            self.watch = OutageWatch(self)
            self.watch.watch_while(contest, lambda outage: None)
            self.beat()

        def listen(self, topic, listener):
            contest.listeners[topic].append(listener)

        async def read(self, query):
            self.reads += 1
            if self.is_refused:
                raise Unavailable
            return query()

        async def write(self, change, **options):
            with django_capture_on_commit_callbacks(execute=True), transaction.atomic():
                change(**options)
                time.run(self.commit_seconds)

        def beat(self):
            with pytest.raises(StopIteration):
                self.watch.beat().send(None)

    return Worker


@pytest.fixture
def workers(time, contest, start_worker):
    """Two, which were there before the contest that is on."""
    started = start_worker(), start_worker()
    contest.start()
    run(time, 5, *started)
    return started


def run(time, seconds, *workers):
    for _ in range(seconds):
        time.run(1)
        for worker in workers:
            worker.beat()


def lengths():
    start = clock.now() - timedelta(days=1)
    return [round((gap.to_ms - gap.from_ms) / 1000) for gap in gaps_among(outages_since(start), start, 10**9)]


@pytest.mark.parametrize("seconds", [1, 30])
def test_a_restart_is_an_outage_however_quick(time, workers, start_worker, seconds):
    assert lengths() == []
    time.run(seconds)
    run(time, 10, start_worker(), start_worker())
    assert lengths() == [seconds]


def test_a_restart_before_the_first_heartbeat_counts_from_the_start_of_the_contest(time, contest, start_worker):
    start_worker()
    contest.is_on = True
    time.run(20)
    run(time, 10, start_worker())
    assert lengths() == [20]


@pytest.mark.parametrize("contest_goes_on", [True, False])
def test_the_death_of_one_worker_of_two_is_one_short_outage(time, contest, workers, contest_goes_on):
    contest.is_on = contest_goes_on
    run(time, 30, workers[1])
    assert lengths() == [5]


@pytest.mark.parametrize(("seconds", "stored"), [(2, []), (20, [20])])
def test_a_silence_counts_once_unless_it_is_brief(time, workers, seconds, stored):
    time.run(seconds - 1)
    run(time, 5, *workers)
    assert lengths() == pytest.approx(stored, abs=2)


def test_a_database_that_refuses_is_an_outage_however_briefly(time, workers):
    workers[0].is_refused = True
    run(time, 1, *workers)
    workers[0].is_refused = False
    run(time, 5, *workers)
    assert lengths() == [2]


def test_a_commit_that_hangs_is_an_outage(time, workers):
    workers[0].commit_seconds = 29
    run(time, 1, workers[0])
    workers[0].commit_seconds = 0
    run(time, 5, *workers)
    assert lengths() == pytest.approx([31], abs=2)


def test_the_quiet_between_contests_is_no_outage_nor_is_a_restart_in_it(time, contest, workers, start_worker):
    contest.is_on = False
    run(time, 60, *workers)
    assert not Heartbeat.objects.exists()
    time.run(60)
    workers = start_worker(), start_worker()
    contest.start()
    run(time, 10, *workers)
    assert lengths() == []


def test_between_contests_the_database_is_left_alone(time, contest, workers):
    contest.is_on = False
    run(time, 5, *workers)
    reads = [worker.reads for worker in workers]
    run(time, 60, *workers)
    assert [worker.reads for worker in workers] == reads


def test_a_worker_that_missed_the_start_beats_once_it_serves_an_entrant(time, contest, start_worker):
    worker = start_worker()
    contest.is_on = True
    run(time, 5, worker)
    contest.listeners[PROGRESS_TOPIC][0]({"deals": ["duel-1"]})
    run(time, 1, worker)
    assert (Heartbeat.objects.count(), lengths()) == (1, [])


def test_a_worker_that_stood_still_as_a_contest_began_is_an_outage_before_it_has_heard(time, contest, start_worker):
    worker = start_worker()
    contest.is_on = True
    time.run(19)
    run(time, 5, worker)
    assert lengths() == [20]


@pytest.mark.parametrize("seconds", [3600, -3600])
def test_setting_the_clock_is_no_outage(time, workers, seconds):
    time.set_back(seconds)
    run(time, 10, *workers)
    assert lengths() == []


def test_an_outage_noted_in_a_transaction_that_fails_is_noted_again(time, workers):
    time.run(29)
    with transaction.atomic():
        workers[0].watch.note()
        transaction.set_rollback(True)
    run(time, 1, *workers)
    assert lengths() == pytest.approx([31], abs=2)


def test_gaps_are_the_outages_that_a_contest_met_by_its_own_clock():
    start = clock.now()
    for began, ended in [(-60, -30), (-5, 10), (20, 28), (21, 30), (55, 90), (100, 110)]:
        Outage.objects.create(began_at=start + timedelta(seconds=began), ended_at=start + timedelta(seconds=ended))
    gaps = gaps_among(outages_since(start), start, 60_000)
    assert gaps == [Gap(0, 10_000), Gap(20_000, 30_000), Gap(55_000, 90_000)]

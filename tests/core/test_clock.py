import time
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from game import clock, days


@pytest.fixture
def machine(monkeypatch):
    clocks = SimpleNamespace(wall=float(int(time.time())), uptime=50)
    frozen = SimpleNamespace(time=lambda: clocks.wall, monotonic_ns=lambda: clocks.uptime * 10**9)
    monkeypatch.setattr(clock, "time", frozen)
    return clocks


def test_a_clock_stepped_back_takes_no_time_off(machine):
    start = clock.instant()
    running = clock.Stopwatch(start)
    machine.wall, machine.uptime = machine.wall - 3600, 60

    assert running.read() == clock.Stopwatch(start).read() == clock.ms_since(start) == 10_000


def test_time_counts_while_the_machine_sleeps(machine):
    running = clock.Stopwatch(clock.instant())
    machine.wall += 600

    assert running.read() == 600_000


def test_on_another_machine_whose_clock_is_behind_time_runs_on_from_the_last_action(machine):
    start = clock.instant()._replace(boot="elsewhere")
    machine.wall -= 3600
    resumed = clock.Stopwatch(start, at_least_ms=20_000)
    machine.wall, machine.uptime = machine.wall + 5, 55

    assert resumed.read() == 25_000


@pytest.mark.parametrize(("day", "hours"), [("2027-03-28", 23), ("2027-10-31", 25), ("2027-06-01", 24)])
def test_the_length_of_a_day_in_amsterdam(day, hours):
    days.memory.known = days.Calendar([(days.FIRST_DAY, "Europe/Amsterdam")])
    day = date.fromisoformat(day)

    assert days.ends_at(day) - days.ends_at(day - timedelta(days=1)) == timedelta(hours=hours)
    assert days.closes_at(day) - days.ends_at(day) == timedelta(minutes=30)

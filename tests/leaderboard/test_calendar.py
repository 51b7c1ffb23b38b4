"""The calendar's edges, which the tests' own day keeps clear of."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.test import Client

from tests.leaderboard.world import client_of, guest, win
from tests.support.stopped_clock import stop_clock

ONE_DAY = timedelta(days=1)
# A day, and then the week and the month of the day before it, and those of its own.
EDGES = {
    "first day of week 53": ("2026-12-28", "2026-W52", "2026-12", "2026-W53", "2026-12"),
    "last day of the year": ("2026-12-31", "2026-W53", "2026-12", "2026-W53", "2026-12"),
    "new year's day, in the old year's week 53": ("2027-01-01", "2026-W53", "2026-12", "2026-W53", "2027-01"),
    "first day after week 53": ("2027-01-04", "2026-W53", "2027-01", "2027-W01", "2027-01"),
    "week 1 begins in December": ("2024-12-30", "2024-W52", "2024-12", "2025-W01", "2024-12"),
    "first day of a week, a month and a year": ("2029-01-01", "2028-W52", "2028-12", "2029-W01", "2029-01"),
    "first day of a week": ("2027-06-14", "2027-W23", "2027-06", "2027-W24", "2027-06"),
    "first day of a month": ("2027-07-01", "2027-W26", "2027-06", "2027-W26", "2027-07"),
    "29 February": ("2028-02-29", "2028-W09", "2028-02", "2028-W09", "2028-02"),
    "1 March after 29 February": ("2028-03-01", "2028-W09", "2028-02", "2028-W09", "2028-03"),
    "1 March after 28 February": ("2027-03-01", "2027-W08", "2027-02", "2027-W09", "2027-03"),
}


@pytest.fixture(params=EDGES)
def edge(request):
    day, *periods = EDGES[request.param]
    return date.fromisoformat(day), periods[:2], periods[2:]


@pytest.fixture
def set_clock(db, monkeypatch):
    return lambda day, *at: stop_clock(monkeypatch, datetime.combine(day, time(*at), UTC))


@pytest.fixture
def regular(edge, set_clock):
    """Has won the day before the edge, and the day itself, on which it is now noon."""
    set_clock(edge[0] - ONE_DAY, 12)
    player = guest("Zoë")
    win(player, 60_000)
    set_clock(edge[0], 12)
    win(player, 70_000)
    return client_of(player)


def standings(period):
    return Client().get(f"/api/standings/{period}/").json()


def test_each_win_counts_in_its_own_week_and_month(edge, regular):
    day, earlier_periods, own_periods = edge
    for kind, earlier, own in zip(("week", "month"), earlier_periods, own_periods, strict=True):
        counted = {earlier: {}, own: {}}
        counted[earlier][str(day - ONE_DAY)] = counted[own][str(day)] = 100

        assert standings(kind)["period"] == own
        assert {period: standings(period)["results"][0]["days"] for period in counted} == counted


def test_a_period_that_ends_there_closes_half_an_hour_into_the_day(edge, set_clock):
    day, earlier_periods, own_periods = edge
    set_clock(day, 0, 29, 59)
    assert [standings(period)["closed"] for period in earlier_periods] == [False, False]
    set_clock(day, 0, 30)
    ended = [period not in own_periods for period in earlier_periods]
    assert [standings(period)["closed"] for period in earlier_periods] == ended


def test_a_streak_goes_across_and_ends_with_a_missed_day(edge, regular, set_clock):
    assert regular.get("/api/statistics/").json()["daily_streak"] == {"current": 2, "longest": 2}
    set_clock(edge[0] + 3 * ONE_DAY, 12)
    assert regular.get("/api/statistics/").json()["daily_streak"] == {"current": 0, "longest": 2}


def test_the_pages_open_and_the_archive_has_each_day_of_the_month_so_far(edge, regular):
    day, earlier_periods, _own_periods = edge
    periods = [f"/leaderboard/standings/{period}/" for period in ("week", "month", *earlier_periods)]
    paths = ["/", "/profile/", "/leaderboard/", f"/leaderboard/{day - ONE_DAY}/", "/reminder.ics", *periods]
    assert {path: regular.get(path).status_code for path in paths} == dict.fromkeys(paths, 200)

    for last in (day, day - ONE_DAY if day.day == 1 else day):
        listed = set(re.findall(r"day=(\d{4}-\d\d-\d\d)", regular.get(f"/archive/{last:%Y-%m}/").text))
        assert listed == {str(last.replace(day=number)) for number in range(1, last.day + 1)}


@pytest.mark.parametrize(
    ("day", "hours", "week"),
    [("2027-03-28", 23, "2027-W12"), ("2027-10-31", 25, "2027-W43")],
    ids=["23 hours", "25 hours"],
)
def test_a_day_on_which_the_clocks_change_is_timed_and_closed_by_its_real_length(serve, day, hours, week):
    midnight = datetime.fromisoformat(day).replace(tzinfo=ZoneInfo("Europe/Amsterdam")).astimezone(UTC)
    server = serve(start=False, clock=midnight, CANFIELD_TIME_ZONE="Europe/Amsterdam")
    server.seed()
    player = server.start().player()

    def at(hour, minute=0):
        server.set_clock(midnight + timedelta(hours=hour, minutes=minute))

    at(0, 30)
    assert round(player.get("/api/deal/?deal=today").json()["day_ends_in_ms"] / 1_800_000) == 2 * hours - 1
    with player.socket() as socket:
        socket.open("daily")
        at(4, 30)
        assert round(socket.play(server.daily()["solution"])["elapsed_ms"] / 1_800_000) == 8

    for minute, closed in ((20, False), (30, True)):
        at(hours, minute)
        table = player.get(f"/api/standings/{week}/").json()
        assert (table["closed"], table["results"][0]["days"]) == (closed, {day: 100})

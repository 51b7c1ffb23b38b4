"""How the field fared, once a day has closed."""

import asyncio
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from game import days
from game.models import DailyDeal
from leaderboard import day_figures, moderation
from tests.leaderboard.world import finish, guest, hint, morning, start, win
from tests.support.realtime import own_services
from tests.support.stopped_clock import stop_clock

pytestmark = pytest.mark.django_db(transaction=True)


def stuck(player, home, reserve=8):
    return start(player, first_move_at=morning(), most_home=home, reserve_left=reserve)


def count():
    asyncio.run(day_figures.count(own_services()))


def field_in_api(day):
    return Client().get(f"/api/leaderboard/{day}/").json()["field"]


@pytest.fixture
def played_day(today, monkeypatch):
    """Of six who made a move, two won their first try without a hint, and three got stuck in it."""
    monkeypatch.setattr(day_figures, "PLAYERS_PER_QUERY", 2)
    DailyDeal.objects.create(day=today, deck="", solution="D " * 100, grade=3, win_rate=0.3)
    ann, bob, cas, dee, eva, fay, looker = (guest(name) for name in "ABCDEFG")
    win(ann, 90_000)
    start(bob)
    win(bob, 150_000, after_ms=1000)
    stuck(cas, 12, reserve=7)
    win(cas, 100_000, after_ms=1000)
    stuck(dee, 15, reserve=9)
    stuck(dee, 40)
    stuck(eva, 51, reserve=0)
    hint(hinted := start(fay))
    finish(hinted, 60_000)
    start(looker)
    return today


def close(day, monkeypatch):
    stop_clock(monkeypatch, days.closes_at(day))


def test_nothing_is_told_until_the_day_has_closed(played_day, monkeypatch):
    stop_clock(monkeypatch, days.closes_at(played_day) - timedelta(seconds=1))
    count()
    assert field_in_api(played_day) is None
    close(played_day, monkeypatch)
    count()
    found = field_in_api(played_day)
    assert (found["players"], found["won_first_try"], found["first_try_percent"]) == (6, 2, 33)
    assert found["most_stuck"] == {"least_home": 11, "most_home": 15, "players": 2, "reserve_left": 7}
    assert [stop["players"] for stop in found["stops"]] == [0, 0, 2, 0, 0, 0, 0, 0, 0, 1]
    assert day_figures.outdated() == []


def test_the_board_tells_it_without_reading_a_run(played_day, monkeypatch):
    close(played_day, monkeypatch)
    count()
    with CaptureQueriesContext(connection) as queries:
        page = Client().get(f"/leaderboard/{played_day}/").text
    assert "<strong>33%</strong> won on their first try" in page
    assert "<strong>11 to 15 cards home</strong>" in page
    assert not [query for query in queries if 'FROM "game_run"' in query["sql"]]


def test_practice_does_not_count_and_a_ban_or_a_deletion_does(played_day, monkeypatch):
    winners = [win(guest(), 50_000).player for _ in range(2)]
    close(played_day, monkeypatch)
    count()
    assert field_in_api(played_day)["won_first_try"] == 4
    win(guest(), 60_000, day=played_day, started_at=days.closes_at(played_day))
    moderation.set_banned(winners[0], True)
    winners[1].delete()
    count()
    assert field_in_api(played_day).items() >= {"players": 6, "won_first_try": 2}.items()


def test_the_operator_sees_the_grade_and_medal_times_beside_the_results(played_day, monkeypatch, operator):
    close(played_day, monkeypatch)
    count()
    address = "/admin/leaderboard/closedday/"
    assert address in operator.get("/admin/").text
    page = operator.get(address).text
    for text in (
        "3/7 Fairly easy",
        "33% (2)",
        "11–15 (2)",
        "1:40.0",
        "Gold 1:40 (2), Silver 2:55 (1), Bronze 5:00 (0)",
    ):
        assert text in page
    assert operator.get(f"{address}{played_day}/change/").status_code == 200
    assert operator.post(f"{address}{played_day}/change/").status_code == 403

"""The turn of the day, on the real server."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from game import engine

AMSTERDAM = ZoneInfo("Europe/Amsterdam")


def total(player, day):
    return player.get(f"/api/leaderboard/{day}/").json()["total"]


def test_a_run_across_midnight_counts_for_its_own_day(server):
    evening = server.now().replace(hour=23, minute=59, second=0)
    day, next_day = str(evening.date()), str(evening.date() + timedelta(days=1))
    solution = server.daily(day)["solution"]
    player = server.player()
    server.set_clock(evening)
    run = player.win(day, solution[:50])["run"]

    server.set_clock(evening + timedelta(minutes=2))
    with player.socket() as socket:
        assert socket.open(run=run)["run"] == socket.open(day)["run"] == run
        won = socket.play(solution[50:])

    assert 100_000 < won["elapsed_ms"] < 180_000
    assert player.get(f"/api/leaderboard/{day}/").json()["you"]["time_ms"] == won["elapsed_ms"]
    assert (player.get("/api/leaderboard/today/").json()["date"], total(player, "today")) == (next_day, 0)
    assert server.shell("from game.models import Run; print(*Run.objects.values_list('deal', flat=True))") == day


def test_a_run_begun_after_its_day_or_won_after_closing_does_not_rank(server):
    day = server.now().date()
    midnight = datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(days=1)
    solution = server.daily()["solution"]
    slow, late = server.player(), server.player()
    slow.win(str(day), solution[:1])

    server.set_clock(midnight + timedelta(minutes=1))
    assert late.win(str(day), solution)["status"] == "won"
    server.set_clock(midnight + timedelta(minutes=30))
    assert slow.win(str(day), solution[1:])["status"] == "won"

    assert total(slow, day) == 0


@pytest.mark.parametrize(("day", "hours"), [("2027-03-28", 23), ("2027-10-31", 25)])
def test_a_day_on_which_the_clocks_change_has_one_deal(serve, day, hours):
    start = datetime.fromisoformat(day).replace(tzinfo=AMSTERDAM).astimezone(UTC)
    server = serve(clock=start - timedelta(minutes=10), CANFIELD_TIME_ZONE="Europe/Amsterdam")
    opened = []
    with server.player().socket() as socket:
        for hour in range(-1, hours + 1):
            for minute in (0.1, 58):
                server.set_clock(start + timedelta(hours=hour, minutes=minute))
                opened.append((socket.open("daily")["deal"], socket.state["run"]))

    assert opened[2:-2] == [(day, opened[2][1])] * (2 * hours)
    assert opened[1][0] < day < opened[-2][0]


def test_two_servers_that_start_together_agree_on_everything(serve, tmp_path):
    servers = [serve(seeded=False, start=False, CANFIELD_DATA_DIR=str(tmp_path / "new")) for _ in range(2)]
    check_that_they_agree(servers)

    assert servers[0].shell("from django.conf import settings; print(settings.DEBUG, settings.SECRET_KEY)") == (
        f"False {(tmp_path / 'new' / 'secret_key').read_text()}"
    )
    assert (tmp_path / "new" / "secret_key").stat().st_mode & 0o077 == 0


def test_two_servers_that_start_together_on_postgresql_agree(serve, postgres):
    url = postgres.new_database()
    check_that_they_agree([serve(seeded=False, start=False, DATABASE_URL=url) for _ in range(2)])


def check_that_they_agree(servers):
    for server in servers:
        server.launch()
    for server in servers:
        server.wait_until_serving()
    daily = servers[0].daily()

    for server in servers:
        assert server.player().win("daily", daily["solution"])["status"] == "won"
    assert sorted(daily["deck"]) == sorted(engine.PACK)
    assert total(servers[1].player(), "today") == 2

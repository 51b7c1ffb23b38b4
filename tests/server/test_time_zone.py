"""The stored time zone, on real servers."""

from datetime import UTC, datetime

from tests.support.waiting import wait_for

# The evening of the 5th in Los Angeles. By UTC that day has closed.
EVENING = datetime(2027, 1, 6, 3, tzinfo=UTC)


def today(server):
    return server.player().get("/api/leaderboard/today/").json()["date"]


def test_another_setting_or_none_publishes_nothing_after_a_restart_or_a_restore(serve, tmp_path):
    server = serve(clock=EVENING, CANFIELD_TIME_ZONE="America/Los_Angeles")
    server.command("backup", tmp_path / "backup")
    server.environment["CANFIELD_TIME_ZONE"] = "Asia/Tokyo"
    server.restart()
    restored = serve(seeded=False, start=False, clock=EVENING)
    restored.command("restore", tmp_path / "backup")

    for site in (server, restored.start()):
        assert today(site) == "2027-01-05"
        assert not site.player().get("/api/leaderboard/2027-01-05/").json()["closed"]
    assert "the site keeps its stored zone, America/Los_Angeles" in server.log


def test_running_servers_follow_a_change_that_none_was_told_of(serve):
    one = serve(clock=EVENING, CANFIELD_TIME_ZONE="America/Los_Angeles")
    other = serve(clock=EVENING, CANFIELD_DATA_DIR=str(one.data_dir))
    one.command("timezone", "Europe/Amsterdam")

    for server in (one, other):
        assert today(server) == "2027-01-05"
        server.set_clock(datetime(2027, 1, 6, 23, 1, tzinfo=UTC))
        wait_for(lambda server=server: today(server) == "2027-01-07")

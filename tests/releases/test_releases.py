"""What each release stored opens whole in this one."""

import sqlite3
from contextlib import closing

import pytest

from tests.duels.duel_socket import SOLUTION, DuelSocket, begin, skip
from tests.releases.club import COMMENT, NOTICE
from tests.releases.stored import RELEASES, expected_of, restored, unpack
from tests.support.vectors import WINS
from tests.support.waiting import wait_for

# Results that a release gave wrongly, by player and path. In 1.0 a hidden win counted for the streaks and the times.
NO_STREAK = {"current": 0, "longest": 0}
CORRECTED = {
    ("Hidden", "/api/statistics/"): {
        "best_ms": None,
        "times": [],
        "daily_streak": NO_STREAK,
        "winning_streak": NO_STREAK,
    }
}
# Paused had three cards home on the last day of 1.1. That is now a day played, with points in the periods that ran.
ONE_DAY_PLAYED = {"daily_streak": {"current": 1, "longest": 1}}
PAUSED_ROW = {
    "rank": 5,
    "name": "Paused",
    "player": 5,
    "points": 3,
    "days": {"2027-06-17": 3},
    "dropped": [],
    "movement": None,
}
CORRECTED["Paused", "/api/statistics/"] = ONE_DAY_PLAYED
# Hinted and hidden wins no longer count as all cards home.
for board in ("best", "first"):
    CORRECTED["Paused", f"/api/leaderboard/today/?board={board}"] = {
        "progress": {"cards_home": 3, "further_than_percent": 75}
    }
# Columns that are gone, and where their data went.
MOVED = {
    ("club_club", "invitation"): "to the club's group, if the site is closed",
    ("game_player", "browser"): "to a device",
    ("game_device", "browser"): "stays if the cookie alone made it the player, and else goes to a sign-out note",
    ("game_device", "linked"): "nowhere: every device with a cookie is",
    ("game_device", "told"): "to the sign-out note",
    ("game_run", "paused_before_ms"): "to game_run.breaks, from which the boards are counted",
    ("game_run", "summed_for"): "nowhere: statistics are counted from the runs",
    ("game_run", "summed_seq"): "nowhere, likewise",
    ("duels_duelist", "connected_ms"): "nowhere: it only served to rate a running duel after an outage",
    ("leaderboard_season", "has_contestants"): "such a season has a closed period",
    ("leaderboard_contestant", "season_id"): "to the season's closed period",
}
# The server counts the winners and the statistics again. Closed days are among the stored figures.
DROPPED = {"leaderboard_winners", "leaderboard_winners_players", "leaderboard_summary", "leaderboard_closedday"}
RENAMED_IN_DUELS = {"outcome": "dueloutcome", "search": "duelsearch", "rework": "ratingrecount"}
RECOUNT = """
from game.models import Player
from leaderboard.models import Entry, Tally
from leaderboard.ranking.recording import updating_boards
rows = Entry.objects.order_by("day", "board", "player").values_list("day", "board", "player", "time_ms", "moves")
solved = Tally.objects.filter(counter="solved").values_list("day", "registered", "change").order_by("pk")
print(list(rows.all()), list(solved.all()))
for player in Player.objects.all():
    with updating_boards(player.pk):
        pass
print(list(rows.all()), list(solved.all()))
"""


@pytest.fixture(params=RELEASES)
def release(request):
    return RELEASES[request.param]


@pytest.fixture
def expected(release):
    return expected_of(release)


def as_known(now, then):
    """`now`, without the fields that were added since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_known(now[key], value) for key, value in then.items() if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(as_known, now, then))
    return now


def wait_for_trophies(player, trophies):
    """The server stores the closed periods just after it has started."""
    wait_for(lambda: player.get("/profile/").text.count("Winner of ") == len(trophies))


def is_past_daily(run):
    return run["kind"] == "daily" and not run["secret"]


def check_players(server, expected):
    for name, saw in expected["players"].items():
        player = server.player(cookies=saw["cookies"])
        assert name in player.get("/profile/").text
        if "download" in saw:
            wait_for_trophies(player, saw["download"]["trophies"])
        for path, page in saw["pages"].items():
            if path in ("/api/standings/week/", "/api/standings/month/"):
                you = PAUSED_ROW if name == "Paused" else page["you"]
                page |= {"total": 5, "results": [*page["results"], PAUSED_ROW], "you": you}
            assert as_known(player.get(path).json(), page) == page | CORRECTED.get((name, path), {})
        download = saw.get("download", {})
        if name == "Paused":
            download["statistics"] |= ONE_DAY_PLAYED
        if download.get("devices") == []:  # A guest's only browser was not listed.
            download["devices"] = [{"label": ""}]
        assert as_known(player.get("/profile/download/").json(), download) == download
        with player.socket() as socket:
            for run in saw["runs"]:
                # A page may now time a daily that has closed.
                run |= {"page_may_time": True} if "page_may_time" in run and is_past_daily(run) else {}
                assert as_known(socket.open(run=run["run"]), run) == run

    guest = server.player(cookies=expected["players"]["山田たろう"]["cookies"])
    assert guest.win(1, WINS[1][600:])["status"] == "won"
    assert "Friends" in guest.get("/groups/").text
    assert server.player().post("/accounts/login/", {"login": "Zoë", "password": expected["password"]}).status == 302


def check_club(server, expected):
    """What tests/releases/club.py adds to the first release's data. Each part is read, and then used."""
    players = {name: server.player(cookies=saw["cookies"]) for name, saw in expected["players"].items()}
    assert NOTICE in server.player().get("/leaderboard/").text
    running_season = expected["season"]["csv"] + f"3,Paused,3{',' * 18}3\r\n"
    assert players["Zoë"].get(expected["season"]["path"] + "?format=csv").text == running_season
    assert players["Zoë"].get("/accounts/password/change/").status == 200
    for name, cookies in expected["linked"].items():
        assert server.player(cookies=cookies).get("/profile/download/").json()["name"] == name

    operator = server.player()
    operator.post("/admin/login/", {"username": "operator", "password": expected["password"]})
    assert COMMENT in operator.get("/admin/leaderboard/report/").text

    friend = DuelSocket(players["Hinted"])
    begin(server, friend, request="accept", deal=expected["challenge"])
    friend.table().play(SOLUTION)
    assert friend.until_phase("ended")["result"] == "won"

    solution = server.daily()["solution"]
    skip(server, 3600)
    with players["Paused"].socket() as socket:
        stood_at = socket.open("daily")["elapsed_ms"]
        socket.ask({"type": "resume", "run": socket.state["run"]})
        won = socket.play(solution[10:])
    assert (won["status"], won["hinted"]) == ("won", False)
    assert 55_000 <= stood_at <= won["elapsed_ms"] < 3_600_000

    if "Stuck" in players:
        with players["Stuck"].socket() as socket:
            socket.open("daily")
            socket.act("undo")
            assert socket.play(solution)["hinted"]
            assert not socket.restart()["ranked"]
    board = server.player().get("/api/leaderboard/today/?board=first").json()["results"]
    assert {row["name"] for row in board} == {"Zoë", "山田たろう", "Paused"}


def check(server, expected):
    check_players(server, expected)
    if "season" in expected:
        check_club(server, expected)


def test_migrating_keeps_every_row(release, upgraded, tmp_path):
    """A migration that moves or rewrites data must say here where that data went."""
    migrated = upgraded(release).data_dir / "canfield.sqlite3"

    with closing(sqlite3.connect(unpack(release, tmp_path / "old"))) as old, closing(sqlite3.connect(migrated)) as new:
        for former, name in RENAMED_IN_DUELS.items():
            new.execute(f"ALTER TABLE duels_{name} RENAME TO duels_{former}")
            new.execute("UPDATE django_content_type SET model = ? WHERE model = ?", [former, name])
        # The time of the last backup has left the leases for the site's status.
        new.execute("INSERT INTO game_lease SELECT 'last-backup', backed_up_at FROM club_sitestatus WHERE backed_up_at")
        tables = [name for (name,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        for table in set(tables) - {"sqlite_sequence"} - DROPPED:
            names = [column[0] for column in old.execute(f"SELECT * FROM {table}").description]
            columns = ", ".join(f'{table}."{name}"' for name in names if (table, name) not in MOVED)
            select = f"SELECT {columns} FROM {table}"
            assert set(old.execute(select)) <= set(new.execute(select)), table
        assert set(new.execute("SELECT active_day = substr(active_at, 1, 10) FROM game_run")) == {(True,)}
    assert "game_run" in tables


def test_counting_the_boards_again_gives_the_times_that_were_stored(release, upgraded):
    stored, counted = upgraded(release).shell(RECOUNT).splitlines()
    assert "first" in stored
    assert counted == stored


def test_the_database_serves_its_players_as_it_did(release, upgraded, expected):
    check(upgraded(release).start(), expected)


def test_the_backup_restores_into_postgresql(release, serve, expected, postgres):
    check(restored(release, serve, DATABASE_URL=postgres.new_database()), expected)

"""Standings on a real server: of a released database, and of a crowd, which a job counts."""

import sqlite3
from contextlib import closing

from tests.releases.stored import RELEASES, expected_of, installation_for, unpack
from tests.support.waiting import wait_for

# The tally alone says that a period is a crowd's.
PLANT_A_CROWD = """
from game import days
from leaderboard import limits
from leaderboard.ranking import tally
tally.add({tally.Cell(days.today(), tally.SOLVED, False): limits.RESULTS_COUNTED_AT_ONCE + 1})
"""
LATER_IN_THE_GROUP = """
UPDATE leaderboard_membership SET joined_at = '2027-06-10 12:00:00' WHERE name = 'Taro';
UPDATE leaderboard_closedday SET players = 77;
UPDATE leaderboard_season SET last_day = first_day, counted_days = 1, has_contestants = 1;
INSERT INTO leaderboard_contestant (season_id, player_id, name)
SELECT season.id, player.id, CASE player.name WHEN 'Hinted' THEN 'Gone' ELSE '' END
FROM leaderboard_season season, game_player player WHERE player.name IN ('Zoë', 'Hinted');
"""
LEFT_TO_STORE = "from leaderboard.standings import closing; print(*closing.unstored_periods(), *closing.outdated())"


def points(player):
    reply = player.get("/api/standings/month/")
    return reply.status == 200 and [row["points"] for row in reply.json()["results"]]


def test_results_of_the_first_release_count(upgraded):
    server = upgraded(RELEASES["1.0"])
    rows = server.start().player().get("/api/standings/2026-W52/").json()["results"]
    assert sorted(row["days"]["2026-12-25"] for row in rows if "2026-12-25" in row["days"]) == [25, 50, 100]


def test_wins_wake_the_job_that_counts_a_crowds_standings(serve):
    server = serve()
    solution, player = server.daily()["solution"], server.player()
    server.shell(PLANT_A_CROWD)
    player.win("daily", solution)
    wait_for(lambda: points(player) == [100], 300)
    server.player().win("daily", solution)
    wait_for(lambda: points(player) == [100, 50], 300)


def test_what_closed_before_the_upgrade_keeps_its_members_trophies_and_figures(serve):
    """Taro has joined late, and the season has ended with someone who has left since."""
    release = RELEASES["1.1"]
    server, expected = installation_for(release, serve), expected_of(release)
    with closing(sqlite3.connect(unpack(release, server.data_dir))) as database:
        database.executescript(LATER_IN_THE_GROUP)
        [(closed_day,)] = database.execute("SELECT MAX(day) FROM leaderboard_closedday")
    server.start()
    zoe, taro = (server.player(cookies=expected["players"][name]["cookies"]) for name in ("Zoë", "山田たろう"))
    group = expected["season"]["path"].split("/")[2]
    assert taro.post(f"/groups/{group}/leave/", {}).status == 302

    wait_for(lambda: not server.shell(LEFT_TO_STORE).strip())
    assert zoe.get(f"/api/leaderboard/{closed_day}/").json()["field"]["players"] == 77
    month = zoe.get(f"/api/standings/2027-05/?group={group}").json()["results"]
    assert [(row["name"], row["points"]) for row in month] == [("Taro", 100), ("Zoë", 50)]
    assert taro.get("/profile/download/").json()["trophies"] == []
    assert {"period": "2027-W22", "group": "Friends"} in zoe.get("/profile/download/").json()["trophies"]
    season = zoe.get(expected["season"]["path"] + "?format=csv").text
    assert season.splitlines()[1:] == ["1,Gone,100,100", "2,Zoë,50,50"]

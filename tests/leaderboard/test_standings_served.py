"""Standings on a real server: of a released database, and of a crowd, which takes a process of its own."""

import json
from datetime import datetime
from pathlib import Path

from tests.releases.test_releases import unpack
from tests.support.waiting import wait_for

FIRST_RELEASE = Path(__file__).parents[1] / "releases" / "1.0"

# The tally alone says that a period is a crowd's.
PLANT_A_CROWD = """
from game import days
from leaderboard import limits
from leaderboard.ranking import tally
tally.add({tally.Cell(days.today(), tally.SOLVED, False): limits.WINS_COUNTED_AT_ONCE + 1})
"""


def points(player):
    reply = player.get("/api/standings/month/")
    return reply.status == 200 and [row["points"] for row in reply.json()["results"]]


def test_results_of_the_first_release_count(serve):
    at = datetime.fromisoformat(json.loads((FIRST_RELEASE / "expected.json").read_text())["at"])
    server = serve(seeded=False, start=False, clock=at)
    unpack(FIRST_RELEASE, server.data_dir)
    rows = server.start().player().get("/api/standings/2026-W52/").json()["results"]
    assert sorted(row["days"]["2026-12-25"] for row in rows if "2026-12-25" in row["days"]) == [25, 50, 100]


def test_a_server_keeps_a_crowds_standings_counted(server):
    solution, player = server.daily()["solution"], server.player()
    player.win("daily", solution)
    server.shell(PLANT_A_CROWD)
    wait_for(lambda: points(player) == [100], 300)
    server.player().win("daily", solution)
    wait_for(lambda: points(player) == [100, 50], 300)


def test_a_server_gives_the_trophies_of_what_closed_while_it_was_down(serve):
    server = serve(seeded=False, start=False, clock=datetime.fromisoformat("2027-01-05T12:00Z"))
    unpack(FIRST_RELEASE, server.data_dir)
    visitor = server.start().player()
    winner = visitor.get("/api/standings/2026-W52/").json()["results"][0]["player"]
    wait_for(lambda: "Winner of week 52 of 2026" in visitor.get(f"/players/{winner}/").text)

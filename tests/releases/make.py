"""Saves what this release stores, for later releases to open: python -m tests.releases.make tests/releases/NAME

Run it once for each release that changes what is stored. Never change a folder that an earlier release left.
"""

import gzip
import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.races.room_socket import begin, gather, skip_countdown, solution_of
from tests.support.server import Server
from tests.support.vectors import WINS

PASSWORD = "correct horse battery"
OPERATOR = f"from django.contrib.auth.models import User; User.objects.create_superuser('operator', '', {PASSWORD!r})"
RUNS = "from game.models import Run; print(*Run.objects.filter(player__name=%r).values_list('key', flat=True))"


def submit(player, path, **form):
    response = player.post(path, form)
    assert response.status in (200, 302) and "errorlist" not in response.text, response.text
    return response


def populate(server):
    """Gives the players by name."""
    players = {name: server.player() for name in ("Zoë", "山田たろう", "Hinted", "Hidden")}
    member, guest, hinted, hidden = players.values()
    solution = server.daily()["solution"]
    for name, player in players.items():
        submit(player, "/api/name/", name=name)
    with hinted.socket() as socket:
        socket.open("daily")
        socket.hint()
    with member.socket() as socket:
        socket.open("daily")
        socket.play(["D", "undo"])
        socket.restart()
    for player in (hidden, hinted, member, guest):
        player.win("daily", solution)
    member.win(13, [*WINS[13][:179], "finish"])
    guest.win(1, WINS[1][:600])
    submit(member, "/accounts/signup/", username="Zoë", password1=PASSWORD, password2=PASSWORD, email="zoe@example.org")

    group = submit(member, "/groups/", name="Friends").headers["Location"]
    submit(guest, re.search(r"/groups/join/[\w-]+/", member.get(group).text)[0])

    racers = gather(member, guest)
    deal = begin(racers)
    skip_countdown(server)
    racers[0].table().play(solution_of(server, deal))
    racers[1].table().act("D")
    racers[1].ask("give_up")
    racers[0].until_phase("waiting")

    server.shell(OPERATOR)
    operator = server.player()
    submit(operator, "/admin/login/", username="operator", password=PASSWORD)
    submit(operator, "/admin/leaderboard/result/", action="hide", _selected_action=1)
    return players


def what_they_see(server, name, player):
    boards = [f"/api/leaderboard/today/?board={board}" for board in ("best", "first")]
    with player.socket() as socket:
        runs = [socket.open(run=key) for key in server.shell(RUNS % name).split()]
    for run in runs:
        if run["status"] == "playing":
            del run["elapsed_ms"]
    return {
        "cookies": player.cookies,
        "pages": {path: player.get(path).json() for path in [*boards, "/api/statistics/"]},
        "runs": runs,
    }


def save(server, folder):
    players = populate(server)
    seen = {name: what_they_see(server, name, player) for name, player in players.items()}
    expected = {"at": server.now().isoformat(), "password": PASSWORD, "players": seen}
    server.stop()
    folder.mkdir()
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n")
    server.command("backup", folder / "canfield.backup")
    with closing(sqlite3.connect(server.data_dir / "canfield.sqlite3")) as database:
        database.execute("VACUUM")
    (folder / "canfield.sqlite3.gz").write_bytes(gzip.compress((server.data_dir / "canfield.sqlite3").read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        maker = Server(Path(scratch), CANFIELD_SECRET_KEY="released-data")
        try:
            maker.seed()
            save(maker.start(), Path(sys.argv[1]).absolute())
        finally:
            maker.kill()

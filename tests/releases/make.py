"""Saves what a release stores, for later releases to open: python -m tests.releases.make tests/releases/NAME

Run it once for each release that changes what is stored, and never change a folder that an earlier release left.
Words after the folder are the command of the program to run, if that is not this checkout's.

1.0 holds a database and a backup. 1.1 holds all that this recipe makes, and two players who used "Coach me" on the
open day: Coached, who then won, and Stuck, who has not yet.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.releases import browsers, club
from tests.support.server import MANAGE, Server

SETTINGS = {"CANFIELD_SECRET_KEY": "released-data", "CANFIELD_TIME_ZONE": "Europe/Amsterdam"}
RUNS = "from game.models import Run; print(*Run.objects.filter(player__name=%r).values_list('key', flat=True))"
# What changes by being looked at, or as time passes.
FLEETING = {"exported_at", "last_seen_at", "seen_at", "stood_ms", "next_deal_in_ms"}


def lasting(value):
    if isinstance(value, dict):
        is_running = value.get("status") == "playing" and not value.get("paused")
        fleeting = FLEETING | {"elapsed_ms"} if is_running else FLEETING
        return {key: lasting(item) for key, item in value.items() if key not in fleeting}
    return list(map(lasting, value)) if isinstance(value, list) else value


def what_they_see(server, name, player, paths):
    with player.socket() as socket:
        runs = [socket.open(run=key) for key in server.shell(RUNS % name).split()]
    download = player.get("/profile/download/").json()
    for run in download["runs"]:
        del run["deck"], run["actions"]
    pages = {path: answer.json() for path in paths if (answer := player.get(path)).status == 200}
    return lasting({"cookies": player.cookies, "pages": pages, "runs": runs, "download": download})


def save(server, folder):
    lived = club.populate(server)
    storage = browsers.play_offline(server, lived.shared_run)
    seen = {name: what_they_see(server, name, player, lived.paths) for name, player in lived.players.items()}
    expected = {
        "at": server.now().isoformat(),
        "settings": SETTINGS,
        "password": club.PASSWORD,
        "players": seen,
        "season": {"path": lived.season, "csv": lived.players["Zoë"].get(f"{lived.season}?format=csv").text},
        "linked": {name: device.cookies for name, device in lived.linked.items()},
        "operator": lived.operator.cookies,
        "challenge": lived.challenge,
    }
    server.stop()
    folder.mkdir()
    for name, content in (("expected.json", expected), ("browsers.json", storage)):
        (folder / name).write_text(json.dumps(content, ensure_ascii=False, separators=(",", ":")) + "\n")
    server.command("backup", folder / "canfield.backup")
    with closing(sqlite3.connect(server.data_dir / "canfield.sqlite3")) as database:
        database.execute("VACUUM")
    (folder / "canfield.sqlite3.gz").write_bytes(gzip.compress((server.data_dir / "canfield.sqlite3").read_bytes()))


def main(folder, *program):
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch), program=program or MANAGE, TEST_BOOT_ID="released", **SETTINGS)
        try:
            save(server, Path(folder).absolute())
        finally:
            server.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])

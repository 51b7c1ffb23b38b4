"""What each release stored opens whole in this one. make.py made the folders beside this file."""

import gzip
import json
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from tests.support.vectors import WINS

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


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*/expected.json")), ids=lambda path: path.parent.name)
def release(request):
    return request.param.parent


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text())


@pytest.fixture
def installation(serve, expected):
    options = {"seeded": False, "start": False, "clock": datetime.fromisoformat(expected["at"])}
    return lambda **variables: serve(CANFIELD_SECRET_KEY="released-data", **options, **variables)


def unpack(release, folder):
    folder.mkdir()
    (folder / "canfield.sqlite3").write_bytes(gzip.decompress((release / "canfield.sqlite3.gz").read_bytes()))
    return folder / "canfield.sqlite3"


def as_known(now, then):
    """`now`, without the fields that were added since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_known(now[key], value) for key, value in then.items() if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(as_known, now, then))
    return now


def check_players(server, expected):
    for name, saw in expected["players"].items():
        player = server.player(cookies=saw["cookies"])
        assert name in player.get("/profile/").text
        for path, page in saw["pages"].items():
            assert as_known(player.get(path).json(), page) == page | CORRECTED.get((name, path), {})
        with player.socket() as socket:
            for run in saw["runs"]:
                assert as_known(socket.open(run=run["run"]), run) == run

    guest = server.player(cookies=expected["players"]["山田たろう"]["cookies"])
    assert guest.win(1, WINS[1][600:])["status"] == "won"
    assert "Friends" in guest.get("/groups/").text
    assert server.player().post("/accounts/login/", {"login": "Zoë", "password": expected["password"]}).status == 302


def test_migrating_keeps_every_row(release, installation, tmp_path):
    """A migration that moves or rewrites data must say here where that data went."""
    server = installation()
    migrated = unpack(release, server.data_dir)
    server.command("migrate")

    with closing(sqlite3.connect(unpack(release, tmp_path / "old"))) as old, closing(sqlite3.connect(migrated)) as new:
        tables = [name for (name,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        for table in set(tables) - {"sqlite_sequence"}:
            rows = old.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'{table}."{column[0]}"' for column in rows.description)
            assert set(rows) <= set(new.execute(f"SELECT {columns} FROM {table}")), table
    assert "game_run" in tables


def test_the_database_serves_its_players_as_it_did(release, installation, expected):
    server = installation()
    unpack(release, server.data_dir)
    check_players(server.start(), expected)


def test_the_backup_restores_into_postgresql(release, installation, expected, postgres):
    server = installation(DATABASE_URL=postgres.new_database())
    server.command("restore", release / "canfield.backup")
    check_players(server.start(), expected)

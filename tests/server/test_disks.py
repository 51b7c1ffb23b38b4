"""The data folder as it really comes: made by hand, read-only, or full."""

import gzip
import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.pages.visiting import visit
from tests.support.server import MANAGE
from tests.support.waiting import wait_for

PASSWORD = "thirteen in reserve"
# Without this right, root too is held to a file's mode.
HELD_TO_MODES = ["setpriv", "--bounding-set=-dac_override", *MANAGE] if os.geteuid() == 0 else MANAGE
# The kernel then refuses the database's writes as a full disk does. A short log still fits.
WITHOUT_ROOM = ["prlimit", "--fsize=4096:unlimited", *MANAGE]
DISTURBED_BACKUP = """
from django.core.management import call_command
from django.db import connection
connection.ensure_connection()
connection.settings_dict["NAME"].touch()
call_command("backup", "torn")
"""
PRIVATE = ["canfield.sqlite3", "canfield.sqlite3-wal", "canfield.sqlite3-shm", "secret_key"]


def open_to_others(folder, names):
    return [name for name in names if (folder / name).stat().st_mode & 0o077]


def test_in_a_folder_made_by_hand_the_data_is_private_and_is_made_so_again(serve):
    server = serve(seeded=False, start=False, CANFIELD_BACKUP_DIR="")
    server.data_dir.mkdir(0o755)
    server.start()
    wait_for(lambda: "Made the daily backup" in server.log, 120)
    backup = f"backups/canfield-{server.now().date()}.backup"
    assert not open_to_others(server.data_dir, [*PRIVATE, "backups", backup])

    server.kill()
    for name in PRIVATE:
        (server.data_dir / name).chmod(0o644)
    server.start().player().get("/leaderboard/")  # The log and its index exist only while a connection is open.
    assert not open_to_others(server.data_dir, PRIVATE)


def test_a_backup_is_made_in_and_of_a_read_only_folder(serve, tmp_path):
    server = serve()
    server.player().win(13, ["D"])
    server.kill()
    # As a kill leaves it, as a copy that leaves out the index, and as a clean stop leaves it.
    killed, copied, stopped = (shutil.copytree(server.data_dir, tmp_path / name) for name in "abc")
    (copied / "canfield.sqlite3-shm").unlink()
    with closing(sqlite3.connect(stopped / "canfield.sqlite3")) as database:
        [(deck,)] = database.execute("SELECT deck FROM game_run")
    assert not (stopped / "canfield.sqlite3-wal").exists()

    for folder in (killed, copied, stopped):
        for path in (*folder.glob("canfield.*"), folder):
            path.chmod(path.stat().st_mode & 0o500)
        reader = serve(start=False, program=HELD_TO_MODES, CANFIELD_DATA_DIR=str(folder))
        reader.command("backup", tmp_path / "backup", cwd=folder)
        assert deck.encode() in gzip.decompress((tmp_path / "backup").read_bytes())

    disturbed = reader.command("shell", "--command", DISTURBED_BACKUP, cwd=tmp_path, check=False)
    assert ("Back up again" in disturbed.stderr, (tmp_path / "torn").exists()) == (True, False)
    assert "Cannot write here" in reader.command("backup", "here", cwd=stopped, check=False).stderr
    assert "Set CANFIELD_DATA_DIR" in reader.command("serve", "--port", "0", check=False, timeout=120).stderr


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_a_server_starts_on_a_full_disk_shows_its_pages_and_goes_on_once_there_is_room(serve, ending):
    server = serve()
    member = server.player()
    member.win("daily", server.daily()["solution"])
    assert member.post("/accounts/signup/", {"username": "Zoë", "password1": PASSWORD, "password2": PASSWORD}).status
    server.stop(ending)
    server.program = WITHOUT_ROOM
    server.start()

    assert visit(member)["name"] == "Zoë"
    assert server.player().get("/").status == 200
    for path in ("/leaderboard/", "/profile/", "/archive/"):
        page = member.get(path, {"Accept": "text/html"})
        assert (path, page.status, "Zoë" in page.text) == (path, 200, True)
        assert server.player().get(path).status == 200
    assert member.get("/healthz").status == 503
    assert "is full or read-only" in server.log

    psutil.Process(server.process.pid).rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    wait_for(lambda: member.get("/healthz").status == 200)
    assert member.win(13, ["D"])["seq"] == 1


def test_several_workers_start_on_a_full_disk_and_on_a_day_that_has_no_deal(serve, redis):
    server = serve(REDIS_URL=redis.url, CANFIELD_METRICS_TOKEN="token")
    server.stop()
    server.workers, server.program = 2, WITHOUT_ROOM
    with closing(sqlite3.connect(server.data_dir / "canfield.sqlite3")) as database, database:
        database.execute("DELETE FROM game_dailydeal")

    assert server.start().player().get("/leaderboard/").status == 200
    assert "metrics are not added up" in server.log

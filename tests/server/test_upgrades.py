"""An upgrade is backed up first, happens whole or not at all, and is never taken for a downgrade."""

import gzip
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from tests.support.server import ROOT

OLDEST = ROOT / "tests" / "releases" / "1.0"
LOAD_WITHOUT_MIGRATING = f"""
from pathlib import Path
from canfield_site.operations.backups import archive, restoring
path = Path({str(OLDEST / "canfield.backup")!r})
with restoring.all_or_nothing():
    restoring.load(path, archive.read_header(path))
"""
APPLY_WITHOUT_RECORDING = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
executor, key = MigrationExecutor(connection), ("game", "0007_devices_and_form_receipts")
executor.migrate([key])
executor.recorder.record_unapplied(*key)
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    return {} if request.param == "sqlite" else {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}


def with_oldest_data(installation):
    if "DATABASE_URL" in installation.environment:
        installation.shell(LOAD_WITHOUT_MIGRATING)
    else:
        installation.data_dir.mkdir(exist_ok=True)
        stored = gzip.decompress((OLDEST / "canfield.sqlite3.gz").read_bytes())
        (installation.data_dir / "canfield.sqlite3").write_bytes(stored)
    return installation


def query(installation, statement):
    url = installation.environment.get("DATABASE_URL")
    opened = psycopg.connect(url) if url else sqlite3.connect(installation.data_dir / "canfield.sqlite3")
    with closing(opened) as connection, connection:
        cursor = connection.execute(statement)
        return cursor.description and cursor.fetchall()


def applied(installation):
    return sorted(map(list, query(installation, "SELECT app, name FROM django_migrations")))


def kill_at_every_step(installation, *command):
    program = [sys.executable, "-m", "tests.support.cut_migration", *command]
    done = subprocess.run(program, env=installation.environment, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    counted = json.loads(done.stdout)
    assert counted["steps"] > 200 and counted["kills"] > 0


def test_a_kill_at_any_step_of_an_upgrade_leaves_a_site_that_starts(serve, database):
    installation = with_oldest_data(serve(seeded=False, start=False, CANFIELD_BACKUP_DIR="", **database))
    kill_at_every_step(installation, "migrate")

    assert installation.start().player().get("/leaderboard/").status == 200


def test_so_does_a_kill_during_the_first_start_even_if_no_migration_is_atomic(serve):
    kill_at_every_step(serve(seeded=False, start=False, TEST_NON_ATOMIC="1"), "migrate")


def test_a_restore_that_is_killed_can_be_repeated(serve):
    kill_at_every_step(serve(seeded=False, start=False), "restore", OLDEST / "canfield.backup")


def test_a_site_that_an_earlier_release_left_half_migrated_starts_again(serve, database):
    installation = with_oldest_data(serve(seeded=False, start=False, CANFIELD_BACKUP_DIR="", **database))
    installation.shell(APPLY_WITHOUT_RECORDING)

    assert "had applied game.0007_devices_and_form_receipts" in installation.command("migrate").stderr
    assert installation.command("migrate", "--check", check=False).returncode == 0


def test_data_from_a_later_release_is_refused_and_left_alone(serve, database):
    installation = serve(start=False, **database)
    query(
        installation, "INSERT INTO django_migrations (app, name, applied) VALUES ('game', '9999_later', '2030-01-01')"
    )
    before = applied(installation)

    for command in (["serve", "--port", "0"], ["migrate"], ["restore", OLDEST / "canfield.backup"]):
        done = installation.command(*command, check=False, timeout=120)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
        assert "from a later release (it has game.9999_later). Install that release" in done.stderr
    assert applied(installation) == before


def test_an_upgrade_is_backed_up_first_and_the_last_three_backups_stay(serve):
    installation = with_oldest_data(serve(seeded=False, start=False, CANFIELD_BACKUP_DIR=""))
    (folder := installation.data_dir / "backups").mkdir()
    earlier = [folder / f"before-upgrade-2020-01-0{day}-010.backup" for day in (1, 2, 3)]
    for file in earlier:
        file.touch()
    before = applied(installation)
    installation.command("migrate", "--plan")
    assert sorted(folder.iterdir()) == earlier
    installation.command("daily")

    *kept, made = sorted(folder.iterdir())
    assert kept == earlier[1:]
    assert json.loads(gzip.decompress(made.read_bytes()).splitlines()[0])["migrations"] == before
    assert applied(installation) != before
    assert "Restored" in serve(seeded=False, start=False).command("restore", made).stdout


def test_nothing_is_upgraded_without_its_backup(serve, tmp_path):
    missing = tmp_path / "unmounted" / "backups"
    installation = with_oldest_data(serve(seeded=False, start=False, CANFIELD_BACKUP_DIR=str(missing)))
    (in_the_way := installation.data_dir / "backups").touch()
    before = applied(installation)
    done = installation.command("serve", "--port", "0", check=False, timeout=120)

    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "not upgraded, since its backup failed" in done.stderr
    assert applied(installation) == before

    in_the_way.unlink()
    assert "Check CANFIELD_BACKUP_DIR" in installation.command("migrate").stderr
    assert len(list(in_the_way.glob("before-upgrade-*"))) == 1

"""Settings that the libraries beneath would read differently from the operator."""

import sqlite3

import pytest
from django.core.exceptions import ImproperlyConfigured

from canfield_site.cli import read_variables
from canfield_site.settings import environment


def test_a_file_of_settings_is_read_with_nothing_expanded(tmp_path):
    url = "postgres://me:a$b${HOME}<c@host/db?sslmode=require&connect_timeout=5"
    (tmp_path / "env").write_text(
        f'# Ours\n\nDATABASE_URL={url}\r\nexport CANFIELD_MAIL_FROM="Club <a@b.nl>"\nEMPTY=\n'
    )

    assert read_variables(tmp_path / "env") == {"DATABASE_URL": url, "CANFIELD_MAIL_FROM": "Club <a@b.nl>", "EMPTY": ""}


@pytest.mark.parametrize("line", ["DATABASE_URL", "DATABASE_URL postgres://host/db", 'DATABASE_URL="postgres://'])
def test_a_faulty_line_is_not_skipped(tmp_path, line):
    (tmp_path / "env").write_text(f"A=1\n{line}\n")
    with pytest.raises(ImproperlyConfigured, match="Line 2 of"):
        read_variables(tmp_path / "env")


@pytest.mark.parametrize(
    ("url", "host", "name"),
    [
        ("postgres://me@%2Fvar%2Frun%2FPostgres/club", "/var/run/Postgres", "club"),
        ("postgres://me:secret@db.example.org:5433/club/", "db.example.org", "club"),
        ("postgresql://me@db/club/?sslmode=require", "db", "club"),
    ],
)
def test_database_addresses(url, host, name):
    config = environment.postgres_database(url)

    assert (config["HOST"], config["NAME"]) == (host, name)


@pytest.mark.parametrize(
    ("url", "number"),
    [("redis://host", 0), ("redis://host/3", 3), ("redis://host?db=4", 4), ("unix:///run/redis.sock?db=5", 5)],
)
def test_redis_addresses(url, number):
    assert environment.redis_database(url) == number


def test_an_old_sqlite_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    with pytest.raises(ImproperlyConfigured, match=r"needs 3\.33"):
        environment.database(tmp_path)


def test_sqlite_syncs_past_the_drives_cache():
    database = sqlite3.connect(":memory:")
    database.executescript(environment.SQLITE_OPTIONS["init_command"])

    assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
    database.close()

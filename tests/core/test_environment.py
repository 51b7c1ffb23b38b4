"""Settings that the libraries beneath would read differently from the operator."""

import sqlite3
import string
from pathlib import Path
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url

from canfield_site.cli import read_variables
from canfield_site.settings import accounts, environment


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


PASSWORDS = ["2024#Cards", "25/x", "a?b=c", "p@ss@", "[x]", "a b+c", "100%", "50%ab", "één", string.punctuation]


@pytest.mark.parametrize("password", PASSWORDS)
@pytest.mark.parametrize("written", [str, lambda text: quote(text, safe="")], ids=["as it is", "escaped"])
def test_punctuation_in_a_password_works(monkeypatch, password, written):
    user = "club@example.org"
    credentials = f"{written(user)}:{written(password)}"
    monkeypatch.setenv("EMAIL_URL", f"smtp://{credentials}@host")
    monkeypatch.setenv("REDIS_URL", f"redis://{credentials}@host:6380/2")
    mail, redis = accounts._mail_server(), parse_url(environment.redis_url())
    database = environment.postgres_database(f"postgres://{credentials}@host:5433/club?application_name=a@b")

    expected = [user, password, "host"]
    assert [mail[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT")] == [*expected, 25]
    assert [redis[name] for name in ("username", "password", "host", "port", "db")] == [*expected, 6380, 2]
    assert [database[name] for name in ("USER", "PASSWORD", "HOST", "PORT", "NAME")] == [*expected, 5433, "club"]


@pytest.mark.parametrize("url", ["unix:///run/redis@1.sock?db=5", "redis://host:6379/0?password=a@b"])
def test_an_at_sign_elsewhere_is_left_alone(monkeypatch, url):
    monkeypatch.setenv("REDIS_URL", url)
    assert environment.redis_url() == url


@pytest.mark.parametrize("password", ["2024#Cards", "2024/Cards", "Cards"])
def test_a_mail_address_without_its_host_is_refused(monkeypatch, password):
    monkeypatch.setenv("EMAIL_URL", f"smtp://club@example.org:{password}")
    with pytest.raises(ImproperlyConfigured, match="user:password@host"):
        accounts._mail_server()


@pytest.mark.parametrize(("typed", "folder"), [("", "/data/backups"), ("/mnt/copies", "/mnt/copies"), ("Off", "None")])
def test_backups_go_to_the_data_folder_unless_told_otherwise(monkeypatch, typed, folder):
    monkeypatch.setenv("CANFIELD_BACKUP_DIR", typed)
    assert str(environment.backup_dir(Path("/data"))) == folder

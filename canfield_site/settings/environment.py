"""Reads the operator's environment variables. Each fault is reported in one line, with its remedy."""

import ipaddress
import os
import re
import secrets
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url

from canfield_site.settings.service_urls import with_escaped_credentials
from canfield_site.storage import private_files
from game.zone_names import zone_named

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

ON, OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
BACKUPS_IN_DATA_DIR = "backups"
# The first with UPDATE ... FROM, which stores the moves.
OLDEST_SQLITE = (3, 33)
SQLITE_OPTIONS = {
    # Without IMMEDIATE, a transaction that reads and then writes fails at once when another is writing.
    "transaction_mode": "IMMEDIATE",
    "timeout": 5,
    # FULL syncs each commit to the disk, so an answered move outlives a power cut too. On macOS only fullfsync
    # gets past the drive's own cache.
    "init_command": (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA journal_size_limit=67108864"
    ),
}
POSTGRES_OPTIONS = {
    # One for each thread that queries.
    "pool": {"min_size": 2, "max_size": 12, "timeout": 3, "reconnect_timeout": 3},
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value not in ("", *ON, *OFF):
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to on or off.")
    return value in ON if value else default


def choice(name: str, choices: tuple[str, ...], *, default: str) -> str:
    value = text(name).lower() or default
    if value not in choices:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to one of {', '.join(choices)}.")
    return value


def whole_number(name: str, *, default: int) -> int:
    value = text(name).replace(",", "").replace("_", "")
    if value and not value.isdecimal():
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to a whole number, such as {default}.")
    return int(value) if value else default


def data_dir() -> Path:
    path = Path(text("CANFIELD_DATA_DIR") or platformdirs.user_data_dir("canfield", appauthor=False))
    path = path.expanduser().absolute()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write_in(path, error.strerror) from None
    return path


def cannot_write_in(data_dir: Path, reason: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write in {data_dir} ({reason}). Set CANFIELD_DATA_DIR to a directory that you may write in."
    )


def backup_dir(data_dir: Path) -> Path | None:
    """Not made here: a backup disk that is missing must not keep the site from starting."""
    typed = text("CANFIELD_BACKUP_DIR")
    if typed.lower() in OFF:
        return None
    return data_dir / BACKUPS_IN_DATA_DIR if typed.lower() in ("", *ON) else Path(typed).expanduser().absolute()


def secret_key(directory: Path) -> str:
    if key := text("CANFIELD_SECRET_KEY"):
        return key
    path = directory / "secret_key"
    try:
        if not path.exists():
            # A process that started with this one may be first.
            with suppress(FileExistsError), private_files.writing(path, replace=False) as file:
                file.write(secrets.token_urlsafe(48).encode())
        private_files.close_to_others(path)
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {path} ({error.strerror}). Mend that, or set CANFIELD_SECRET_KEY."
        ) from None
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it to have a new key made.")
    return key


def time_zone() -> str:
    """Empty if it is not set."""
    typed = text("CANFIELD_TIME_ZONE")
    name = zone_named(typed) if typed else ""
    if name is None:
        raise ImproperlyConfigured(f"CANFIELD_TIME_ZONE is {typed!r}. Set it to a zone such as Europe/Amsterdam.")
    return name


def public_url() -> str:
    """Empty if not set."""
    typed = text("CANFIELD_PUBLIC_URL")
    if not typed:
        return ""
    if (origin := origin_of(typed)) and not ((url := urlsplit(typed)).path.strip("/") or url.query or url.username):
        return origin
    raise ImproperlyConfigured(
        f"CANFIELD_PUBLIC_URL is {typed!r}. Set it to an address with no path, such as https://canfield.example.org."
    )


def origin_of(address: str) -> str | None:
    """As a browser writes it: lower case, with no default port and no closing slash."""
    with suppress(ValueError):
        url = urlsplit(address)
        if url.scheme in ("http", "https") and url.hostname:
            host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
            is_default_port = url.port in (None, 443 if url.scheme == "https" else 80)
            return f"{url.scheme}://{host}" + ("" if is_default_port else f":{url.port}")
    return None


def trusted_proxies() -> list[Network]:
    try:
        typed = text("CANFIELD_TRUSTED_PROXIES").replace(",", " ").split()
        return [ipaddress.ip_network(network, strict=False) for network in typed]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"CANFIELD_TRUSTED_PROXIES: {error}. List addresses or networks, such as 127.0.0.1,10.0.0.0/8."
        ) from None


def chat_url() -> str:
    """Only Apprise knows its addresses, and it is not loaded until there is a post. The doctor reports the rest."""
    url = text("CANFIELD_CHAT_URL")
    if url and not re.match(r"\w+://.", url):
        # The value is a secret.
        raise ImproperlyConfigured("CANFIELD_CHAT_URL is no address. Set it to a webhook's, or to an Apprise URL.")
    return url


def outbound_hosts() -> list[str]:
    """In lower case, and perhaps with a port. A pasted address stands for its host."""
    hosts = []
    for typed in text("CANFIELD_OUTBOUND_HOSTS").lower().replace(",", " ").split():
        host = re.sub(r"^\w+://|/.*", "", typed)
        with suppress(ValueError):
            host = f"[{ipaddress.IPv6Address(host)}]"
        if not re.fullmatch(r"([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?", host):
            raise ImproperlyConfigured(
                f"CANFIELD_OUTBOUND_HOSTS has {host!r}. List host names, such as chat.example.org,localhost."
            )
        hosts.append(host)
    return hosts


def database(directory: Path) -> dict[str, Any]:
    if url := text("DATABASE_URL"):
        return postgres_database(url)
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise ImproperlyConfigured(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the site needs 3.33. Upgrade, or set DATABASE_URL."
        )
    # A connection stays open between requests, since opening one is slow.
    file = {"NAME": directory / "canfield.sqlite3", "CONN_MAX_AGE": None}
    return {"ENGINE": "canfield_site.storage.sqlite", "OPTIONS": SQLITE_OPTIONS, **file}


def postgres_database(url: str) -> dict[str, Any]:
    with suppress(ValueError):
        url = with_escaped_credentials(url)
        if urlsplit(url).scheme in ("postgres", "postgresql") and "#" not in url:
            config: dict[str, Any] = environ.Env.db_url_config(url, engine="canfield_site.storage.postgresql")
            # django-environ keeps a closing slash in the name, and a socket's directory as it was encoded.
            config |= {"NAME": config["NAME"].rstrip("/"), "HOST": unquote(config["HOST"])}
            if config["NAME"]:
                return config | {"CONN_MAX_AGE": 0, "OPTIONS": POSTGRES_OPTIONS | config.get("OPTIONS", {})}
    # The value is not repeated, since it may hold a password.
    raise ImproperlyConfigured(
        "DATABASE_URL is not a PostgreSQL address. Write postgres://user:password@host:5432/name, or unset it."
    )


def redis_url() -> str:
    with suppress(ValueError):
        url = with_escaped_credentials(text("REDIS_URL"))
        if not url or ("#" not in url and urlsplit(url).port != 0 and redis_database(url) >= 0):
            return url
    raise ImproperlyConfigured("REDIS_URL is not a Redis address. Write redis://:password@host:6379/0, or unset it.")


def redis_database(url: str) -> int:
    """Its number, whether that stands in the path or in `?db=`."""
    return int(parse_url(url).get("db", 0))  # type: ignore[no-untyped-call]

"""What must be in order before the server starts. Each fault is one line, with its remedy."""

import errno
import ipaddress
import os
import socket
import sys
from contextlib import suppress

import redis
from django.conf import settings
from django.core.management.base import CommandError
from redis.backoff import NoBackoff
from redis.retry import Retry

from canfield_site.settings.environment import cannot_write_in

BACKLOG = 4096
OPEN_FILES = 65_536


def check_data_dir() -> None:
    if not os.access(settings.DATA_DIR, os.W_OK):
        raise cannot_write_in(settings.DATA_DIR, "Permission denied")


def check_redis(workers: int) -> None:
    if workers > 1 and not settings.REDIS_URL:
        raise CommandError("More than one worker needs Redis. Set REDIS_URL, or leave out --workers.")
    if settings.REDIS_URL:
        try:
            options = {"socket_connect_timeout": 3, "socket_timeout": 3, "retry": Retry(NoBackoff(), 0)}
            with redis.Redis.from_url(settings.REDIS_URL, **options) as client:
                client.ping()
        except (redis.RedisError, ValueError) as error:
            raise CommandError(f"Redis does not answer ({error}). Start it, or correct or unset REDIS_URL.") from None


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from None
        if code == errno.EACCES:
            raise CommandError(f"You may not use port {port}. Choose one above 1023 with --port.") from None
        raise CommandError(f"Cannot listen on {host}. Give --host an address of this machine, or 0.0.0.0.") from None


def allow_host(listener: socket.socket, host: str) -> None:
    """With no public address set, people on the network may reach this machine by any of its names."""
    if ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
    elif not settings.CANFIELD_PUBLIC_URL:
        if settings.CANFIELD_SENDS_MAIL:
            raise CommandError(
                "The links in mail need the site's address. Set CANFIELD_PUBLIC_URL, or unset EMAIL_URL."
            )
        settings.ALLOWED_HOSTS = ["*"]


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is too few for a crowd."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))

"""Redis and PostgreSQL servers of our own, on free loopback ports."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

from tests.support.programs import require
from tests.support.waiting import accepts_connections, free_port, wait_for


class Redis:
    def __init__(self):
        self.program = require("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", "", "--dir", tempfile.gettempdir()]
        self.process = subprocess.Popen([self.program, *options], stdout=subprocess.DEVNULL)
        wait_for(lambda: accepts_connections(self.port), what="Redis")

    def subscribers(self):
        with redis.Redis.from_url(self.url) as client:
            return len(client.client_list("pubsub"))

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class Postgres:
    def __init__(self, *, fsync=True):
        """Without `fsync`, only a crash of the whole machine loses anything."""
        self.programs = Path(require("initdb")).parent
        self._fsync = fsync
        self.port = free_port()
        self._names = (f"canfield{number}" for number in itertools.count())

    def url(self, name):
        return f"postgres://canfield@127.0.0.1:{self.port}/{name}"

    @property
    def pid(self):
        return int((self.directory / "data" / "postmaster.pid").read_text().split()[0])

    def new_database(self):
        name = next(self._names)
        self._execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def fill_if_empty(self, url, template):
        """Makes one of its databases a copy of another."""
        name, original = (urlsplit(address).path.strip("/") for address in (url, template))
        with psycopg.connect(self.url(name)) as connection:
            if connection.execute("SELECT 1 FROM pg_tables WHERE schemaname = 'public'").fetchone():
                return
        self._execute(f"DROP DATABASE {name}", f"CREATE DATABASE {name} TEMPLATE {original}")

    def _execute(self, *statements):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=200"
        options += f" -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "--wait", "--log", self.directory / "log", "--options", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    @contextmanager
    def stopped(self, mode="fast"):
        """It starts again whatever happens, for the tests that follow."""
        self.stop(mode)
        try:
            yield
        finally:
            self.start()

    def _run(self, program, *arguments):
        subprocess.run(
            [self.programs / program, "-D", self.directory / "data", *arguments],
            check=True,
            stdout=subprocess.DEVNULL,
            user=self.user,
            cwd=self.directory,
        )

    def __enter__(self):
        self.directory = Path(tempfile.mkdtemp(prefix="canfield-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.directory, self.user)
        self._run(
            "initdb", "--username", "canfield", "--auth", "trust", "--encoding", "UTF8", "--locale", "C", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        if (self.directory / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.directory)

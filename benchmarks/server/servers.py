"""The servers under measurement."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from tests.support.server import ROOT, Server
from tests.support.services import Postgres, Redis
from tests.support.waiting import accepts_connections, wait_for


class Site(NamedTuple):
    url: str
    processes: list[psutil.Process]
    data_dir: Path
    solution: list[str]
    services: list[psutil.Process]
    server: Any = None

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes)

    def service_cpu_seconds(self) -> float:
        """PostgreSQL's and Redis's, with their ended children's."""
        return sum(sum(process.cpu_times()[:4]) for root in self.services for process in [root, *root.children()])

    def memory_kib(self) -> float:
        return sum(process.memory_info().rss for process in self.processes) / 1024


@contextmanager
def running_server(**options: Any) -> Iterator[Any]:
    """The tests' `Server`, at noon today."""
    with tempfile.TemporaryDirectory() as directory:
        server = Server(Path(directory), **options)
        server.seed()
        try:
            yield server.start()
        finally:
            server.kill()


@contextmanager
def canfield(workers: int = 1, **variables: Any) -> Iterator[Site]:
    """`canfield serve` on SQLite, or on PostgreSQL and Redis if it has several workers."""
    with ExitStack() as stack:
        services = []
        if workers > 1:
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            variables |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            services = [psutil.Process(postgres.pid), psutil.Process(redis.process.pid)]
        server = stack.enter_context(running_server(workers=workers, **variables))
        main = psutil.Process(server.process.pid)
        yield Site(server.url, [main, *main.children()], server.data_dir, server.daily()["solution"], services, server)


@contextmanager
def beside(site: Site, program: list[str]) -> Iterator[Site]:
    """Another program that serves the same SQLite file."""
    with tempfile.TemporaryDirectory() as directory:
        server = Server(Path(directory), clock=site.server.now(), program=program, CANFIELD_DATA_DIR=str(site.data_dir))
        try:
            server.start()
            yield site._replace(url=server.url, processes=[psutil.Process(server.process.pid)], server=server)
        finally:
            server.kill()


@contextmanager
def baseline(name: str) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as directory:
        unstarted = Server(Path(directory))
        command = [sys.executable, "-m", "daphne", "-v0", f"-p{unstarted.port}", f"benchmarks.server.baselines:{name}"]
        with subprocess.Popen(command, env=unstarted.environment, cwd=ROOT) as process:
            try:
                wait_for(lambda: accepts_connections(unstarted.port))
                yield Site(unstarted.url, [psutil.Process(process.pid)], unstarted.data_dir, [], [])
            finally:
                process.kill()

"""The CPU and the queries of every route, socket request and command, on clubs with a year of play."""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.calls import commands
from benchmarks.calls.report import Row, medians, show
from tests.support.server import Server
from tests.support.services import Postgres

DATABASES = ["sqlite", "postgres"]


class Sites:
    """Each club is built once, on SQLite. Only copies of it are measured."""

    def __init__(self, kept: Path, scratch: Path, postgres: Any) -> None:
        self._kept, self._postgres = kept, postgres
        self._folders = (scratch / str(number) for number in count())

    def empty(self, database: str) -> Any:
        variables = {"DATABASE_URL": self._postgres.new_database()} if database == "postgres" else {}
        return Server(next(self._folders), **variables)

    def club(self, database: str, size: int) -> Any:
        original, site = self._kept / str(size), self.empty("sqlite")
        if not original.exists():
            print(f"Building a club of {size}…", file=sys.stderr)
            in_a_process(site, "build", str(size))
            shutil.move(site.data_dir, original)
        shutil.copytree(original, site.data_dir)
        if database == "postgres":
            commands.run(site, "backup", backup := str(site.data_dir / "moved.backup"))
            commands.run(site := self.empty(database), "restore", backup)
        return site


def in_a_process(site: Any, *arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "benchmarks.calls.site", *arguments], env=site.environment, check=True)


def measure(sites: Sites, database: str, size: int, only: str) -> tuple[list[Row], list[str]]:
    site = sites.club(database, size)
    in_a_process(site, "measure", only, str(output := site.data_dir / "rows.json"))
    rows, lacking = json.loads(output.read_text())
    of_commands = [*commands.measure(site, lambda: sites.empty(database), re.compile(only).search)]
    shutil.rmtree(site.data_dir)
    return [*map(Row._make, rows), *of_commands], lacking


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calls", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a regular expression, such as 'GET /players|WS /ws/duel'")
    parser.add_argument("--sizes", type=int, nargs="+", default=[50, 500], help="default 50 500")
    parser.add_argument("--databases", choices=DATABASES, nargs="+", default=DATABASES, help="default both")
    parser.add_argument("--passes", type=int, default=1, help="gives the median of so many, default 1")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the clubs between runs")
    options, lacking = parser.parse_args(), set(commands.lacking())
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory()))
        (kept := options.keep or scratch / "clubs").mkdir(parents=True, exist_ok=True)
        sites = Sites(kept, scratch, "postgres" in options.databases and stack.enter_context(Postgres()))
        for database in options.databases:
            by_size: dict[int, list[Row]] = defaultdict(list)
            # The sizes take turns, since the machine's speed drifts.
            for size in options.sizes * options.passes:
                rows, without_case = measure(sites, database, size, options.only)
                by_size[size] += rows
                lacking.update(without_case)
            show(database, {size: medians(rows) for size, rows in by_size.items()})
    if lacking:
        sys.exit(f"These have no case that the site answers. Add one in benchmarks/calls/: {sorted(lacking)}")


if __name__ == "__main__":
    main()

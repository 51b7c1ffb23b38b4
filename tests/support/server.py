"""The real `canfield serve`, in a process of its own."""

import json
import re
import signal
import sqlite3
import struct
import subprocess
import sys
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import NamedTemporaryFile
from zoneinfo import ZoneInfo

import psutil

from tests.support.dates import NOON, real_now
from tests.support.environment import without_site_variables
from tests.support.player import Player
from tests.support.waiting import free_port, wait_for

ROOT = Path(__file__).parent.parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]


class Server:
    def __init__(self, directory, *, workers=1, limits=False, clock=NOON, program=MANAGE, forks=None, **variables):
        """`clock` is the datetime at which the server's clock starts; `variables` go into its environment.

        With `forks`, the usual program starts as one of them.
        """
        self.data_dir = Path(variables.get("CANFIELD_DATA_DIR", directory / "data"))
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.workers = workers
        self.program = program
        self.process = None
        self._forks = forks
        directory.mkdir(parents=True, exist_ok=True)
        self._log_file = directory / "server.log"
        self._clock_file = directory / "clock"
        self._clock_file.write_bytes(bytes(8))
        self.environment = without_site_variables() | {
            "DJANGO_SETTINGS_MODULE": "canfield_site.settings",
            "PYTHONPATH": str(Path(__file__).parent / "shifted_clock"),
            "TEST_CLOCK_FILE": str(self._clock_file),
            "CANFIELD_DATA_DIR": str(self.data_dir),
            "CANFIELD_LIMITS": "on" if limits else "off",
            "CANFIELD_DUEL_STOCK": "0",
            "CANFIELD_BACKUP_DIR": "off",
            **variables,
        }
        self.set_clock(clock)

    def launch(self, *options):
        self._starts = self.log.count("is serving at")
        with self._log_file.open("a") as log:
            arguments = ["serve", "--port", str(self.port), "--workers", str(self.workers), *options]
            self.process = self._start(arguments, self._log_file.parent, log, log)

    def _start(self, arguments, cwd, stdout, stderr):
        start = self._forks.start if self._forks and self.program == MANAGE else subprocess.Popen
        return start([*self.program, *arguments], env=self.environment, cwd=cwd, stdout=stdout, stderr=stderr)

    def wait_until_serving(self):
        wait_for(lambda: self.log.count("is serving at") > self._starts or self.process.poll() is not None, 300)
        assert self.process.poll() is None, self.log
        return self

    def start(self):
        self.launch()
        return self.wait_until_serving()

    def stop(self, how=signal.SIGTERM):
        """The exit status."""
        self.process.send_signal(how)
        return self.process.wait(60)

    def kill(self):
        """kill -9 of the server and all of its workers."""
        if self.process and self.process.poll() is None:
            children = psutil.Process(self.process.pid).children(recursive=True)
            self.stop(signal.SIGKILL)
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            wait_for(lambda: not any(map(is_running, children)))

    def worker_processes(self):
        started = [int(pid) for pid in re.findall(r"Started worker (\d+)", self.log)]
        return [
            child for child in psutil.Process(self.process.pid).children() if child.pid in started and is_running(child)
        ]

    def restart(self):
        self.kill()
        self.start()

    @property
    def log(self):
        return self._log_file.read_text() if self._log_file.exists() else ""

    def now(self):
        return real_now() + timedelta(seconds=struct.unpack("d", self._clock_file.read_bytes())[0])

    def set_clock(self, moment):
        """Steps the server's wall clock, while it runs too."""
        with self._clock_file.open("r+b") as file:
            file.write(struct.pack("d", (moment - real_now()).total_seconds()))

    def command(self, *arguments, check=True, cwd=ROOT, timeout=None):
        """Runs `canfield ...` on this server's installation."""
        with NamedTemporaryFile("w+") as stdout, NamedTemporaryFile("w+") as stderr:
            process = self._start(arguments, cwd, stdout, stderr)
            try:
                status = process.wait(timeout)
            finally:
                process.kill()
            stdout.seek(0)
            stderr.seek(0)
            done = subprocess.CompletedProcess(arguments, status, stdout.read(), stderr.read())
        assert not (check and done.returncode), done.stderr
        return done

    def shell(self, code):
        """Runs Python on this server's installation, and gives what it prints."""
        return self.command("shell", "--verbosity", "0", "--command", code).stdout.strip()

    def seed(self):
        self.shell("from tests.support.seed import seed_dailies; seed_dailies()")

    def daily(self, day="today"):
        """As `canfield daily` gives it. A deal that SQLite holds is read from there, which saves starting Django."""
        zone = ZoneInfo(self.environment.get("CANFIELD_TIME_ZONE", "UTC"))
        date = str(self.now().astimezone(zone).date() if day == "today" else day)
        if (file := self.data_dir / "canfield.sqlite3").exists() and "DATABASE_URL" not in self.environment:
            with closing(sqlite3.connect(file, timeout=60)) as database:
                for deck, solution in database.execute(
                    "SELECT deck, solution FROM game_dailydeal WHERE day = ?", [date]
                ):
                    return {"date": date, "deck": deck.split(), "solution": solution.split()}
        return json.loads(self.command("daily", str(day), "--json").stdout)

    def player(self, **options):
        return Player(self.url, **options)


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False

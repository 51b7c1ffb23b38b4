"""Starts Python scripts as forks of a process that has imported the libraries, which is most of what a start costs.

That process has no settings and none of the site's code, so a fork reads both for itself, as a new process would.
"""

import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import threading
import time
from importlib import import_module
from pathlib import Path

# Not here: what reads the environment as it is imported (prometheus_client), or opens an event loop (daphne.server).
LIBRARIES = """
    autobahn.twisted.websocket twisted.internet.asyncioreactor twisted.internet.endpoints twisted.web.http
    channels.generic.websocket channels.layers channels.routing
    django.contrib.admin django.contrib.auth.hashers django.contrib.messages django.contrib.staticfiles.finders
    django.core.mail django.core.management.commands.migrate django.db.backends.postgresql.base
    django.db.backends.sqlite3.base django.template.backends.django django.views.generic django.views.i18n
    dotenv.parser environ icalendar limits.aio.storage msgspec numpy openskill.models psycopg_pool redis.asyncio segno
    servestatic
""".split()  # noqa: SIM905


class Forks:
    def __init__(self):
        variables = {"PYTHONPATH": str(Path(__file__).parent / "shifted_clock"), "OPENBLAS_NUM_THREADS": "1"}
        environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        pipe = subprocess.PIPE
        self._parent = subprocess.Popen(
            [sys.executable, "-P", __file__], env=environment | variables, stdin=pipe, stdout=pipe, text=True
        )
        self._turn = threading.Lock()

    def start(self, command, *, env, cwd, stdout, stderr):
        """As `subprocess.Popen`, for `python SCRIPT …` with its output going to files that have names."""
        script = {"argv": command[1:], "environment": env, "folder": cwd, "outputs": [stdout.name, stderr.name]}
        return Fork(self, self.ask(start=script))

    def ask(self, **request):
        with self._turn:
            print(json.dumps(request, default=os.fspath), file=self._parent.stdin, flush=True)
            return json.loads(self._parent.stdout.readline())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._parent.communicate()


class Fork:
    """The part of `subprocess.Popen` that tests use."""

    def __init__(self, forks, pid):
        self._forks, self.pid, self.returncode = forks, pid, None

    def poll(self):
        if self.returncode is None:
            self.returncode = self._forks.ask(poll=self.pid)
        return self.returncode

    def wait(self, timeout=None):
        started = time.monotonic()
        while self.poll() is None:
            if timeout is not None and time.monotonic() - started > timeout:
                raise subprocess.TimeoutExpired(f"process {self.pid}", timeout)
            time.sleep(0.02)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def answer_until_forked():
    """Returns only in a fork, with the script that it is to run."""
    for request in map(json.loads, sys.stdin):
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif not (answer := os.fork()):
            return request["start"]
        print(json.dumps(answer), flush=True)
    sys.exit()


def run_script(argv, environment, folder, outputs):
    for number, (name, mode) in enumerate(zip([os.devnull, *outputs], "raa", strict=True)):
        with Path(name).open(mode) as file:
            os.dup2(file.fileno(), number)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.modules["sitecustomize"].follow_environment()
    sys.argv = argv
    sys.path.insert(0, str(Path(argv[0]).parent))
    runpy.run_path(argv[0], run_name="__main__")


if __name__ == "__main__":
    # Imports make much that stays and little garbage.
    gc.set_threshold(100_000)
    for library in LIBRARIES:
        import_module(library)
    gc.freeze()
    run_script(**answer_until_forked())

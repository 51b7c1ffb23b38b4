"""Starts the site's commands as forks of a process that has loaded its code, which is most of what a start costs."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.environment import without_site_variables

HERE = Path(__file__).parent


class Forks:
    def __init__(self):
        self._data_dir = TemporaryDirectory(prefix="canfield-forks-")
        environment = without_site_variables() | {
            "CANFIELD_DATA_DIR": self._data_dir.name,
            "DJANGO_SETTINGS_MODULE": "canfield_site.settings",
            "OPENBLAS_NUM_THREADS": "1",
            "PYTHONPATH": os.pathsep.join(map(str, [HERE / "shifted_clock", HERE.parent.parent])),
        }
        command, pipe = [sys.executable, "-P", HERE / "fork_parent.py"], subprocess.PIPE
        self._parent = subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True)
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
        self._data_dir.cleanup()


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

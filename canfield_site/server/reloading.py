"""For development: one worker with debug pages, replaced whenever a file of the source changes."""

import os
import signal
import socket
import subprocess
from collections.abc import Callable
from contextlib import suppress

import watchfiles
from django.conf import settings

from canfield_site.server import supervisor

WATCHED = ("canfield_site", "game", "leaderboard", "templates")


def _rebuild_bundles(changes: object = None) -> None:
    """Only in a checkout that has the tools. The build prints its own errors, and the last good bundles stay."""
    if (settings.SITE_DIR.parent / "node_modules/esbuild").is_dir():
        subprocess.run(["node", settings.SITE_DIR / "assets/build.js"], check=False)


def run(listener: socket.socket, announce: Callable[[], None]) -> None:
    """The port stays open meanwhile, so a request waits for the new worker. A faulty one waits for a change."""
    os.environ["CANFIELD_DEBUG"] = "on"
    folders = [folder for name in WATCHED if (folder := settings.SITE_DIR.parent / name).is_dir()]
    arguments = listener, settings.ALLOWED_HOSTS, announce, True
    _rebuild_bundles()
    # The worker is stopped by SIGINT, which it would ignore if a shell had started this in the background.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt):  # watchfiles lets it through while it replaces the worker.
        watchfiles.run_process(*folders, target=supervisor.work, args=arguments, callback=_rebuild_bundles)

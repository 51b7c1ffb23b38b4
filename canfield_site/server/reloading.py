"""For development: one worker with debug pages, replaced whenever a file of the source changes."""

import os
import socket
from collections.abc import Callable

import watchfiles
from django.conf import settings

from canfield_site.server import supervisor

WATCHED = ("canfield_site", "game", "leaderboard", "templates")


def run(listener: socket.socket, announce: Callable[[], None]) -> None:
    """The port stays open meanwhile, so a request waits for the new worker. A faulty one waits for a change."""
    os.environ["CANFIELD_DEBUG"] = "on"
    folders = [folder for name in WATCHED if (folder := settings.SITE_DIR.parent / name).is_dir()]
    arguments = listener, settings.ALLOWED_HOSTS, announce, True
    watchfiles.run_process(*folders, target=supervisor.work, args=arguments)

"""`canfield` without some speed tricks: python benchmarks/server/without.py TRICK,TRICK serve …"""

import importlib
import os
import sys
from collections.abc import Callable
from typing import Any

import django

from canfield_site.cli import main


def unprepared(build: Callable[..., Any]) -> Callable[..., list[Any]]:
    return lambda *values, **shape: list(build(*values, **shape))


def take_out(tricks: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "canfield_site.settings")
    if "prepared" in tricks:
        vars(importlib.import_module("game.queries.prepared"))["prepared"] = unprepared
    django.setup()
    from canfield_site.server import worker
    from canfield_site.server.daphne_server import BoundedServer

    if "OwnFrames" in tricks:
        vars(worker)["OwnFrames"] = BoundedServer


if __name__ == "__main__":
    tricks = sys.argv.pop(1).split(",")
    if sys.argv[1] == "serve":
        take_out(tricks)
    main()

"""`canfield` without some speed tricks: python benchmarks/server/without.py TRICK,TRICK serve …"""

import importlib
import os
import sys
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import django

from canfield_site.cli import main


def unprepared(build: Callable[..., Any]) -> Callable[..., list[Any]]:
    return lambda *values, **shape: list(build(*values, **shape))


def take_out(tricks: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "canfield_site.settings")
    if "prepared" in tricks:
        vars(importlib.import_module("game.queries.prepared"))["prepared"] = unprepared
    if "turns" in tricks:
        vars(importlib.import_module("game.realtime.turns"))["turn_alone"] = lambda *_: nullcontext()
    django.setup()
    from canfield_site.server import worker
    from canfield_site.server.daphne_server import BoundedServer

    kept = tuple(base for base in worker.QuickServer.__bases__ if base.__name__ not in tricks)
    vars(worker)["QuickServer"] = type("QuickServer", kept or (BoundedServer,), {})


if __name__ == "__main__":
    tricks = sys.argv.pop(1).split(",")
    if sys.argv[1] == "serve":
        take_out(tricks)
    main()

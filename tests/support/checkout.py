"""A copy of the source, for a test to edit."""

import shutil
import subprocess

from tests.support.programs import require
from tests.support.server import ROOT


def copy_source(copy):
    for folder in ("canfield_site", "game", "leaderboard", "templates"):
        shutil.copytree(ROOT / folder, copy / folder)  # With the bytecode, which a server would else compile again.
    for file in ("manage.py", "Makefile", "package.json", "tsconfig.json"):
        shutil.copy(ROOT / file, copy)
    (copy / "node_modules").symlink_to(ROOT / "node_modules")
    return copy


def build_bundles(source, *options):
    command = [require("node"), source / "canfield_site/assets/build.js", *options]
    return subprocess.run(command, capture_output=True, text=True)

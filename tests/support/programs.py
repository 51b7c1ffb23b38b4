import os
import shutil
from pathlib import Path

import pytest

PROGRAMS = {
    "chromium": (["chromium", "chromium-browser", "google-chrome"], "chromium"),
    "redis-server": (["redis-server", "valkey-server"], "redis-server"),
    "initdb": (["initdb"], "postgresql"),
    "nginx": (["nginx"], "nginx"),
    "xgettext": (["xgettext"], "gettext"),
    "node": (["node"], "nodejs"),
    "git": (["git"], "git"),
    "openssl": (["openssl"], "openssl"),
}


def find(program):
    # Debian keeps PostgreSQL's server programs, and nginx, off an ordinary user's PATH.
    postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([*map(str, postgres), os.environ.get("PATH", ""), "/usr/sbin"])
    return next(filter(None, (shutil.which(name, path=path) for name in PROGRAMS[program][0])), None)


def require(program):
    """The program's path. Without it the test is skipped, except in CI, where it fails."""
    if found := find(program):
        return found
    advice = f"{program} is missing; install it with: sudo apt-get install {PROGRAMS[program][1]}"
    return pytest.fail(advice) if os.environ.get("CI") else pytest.skip(advice)

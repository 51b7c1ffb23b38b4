import os
import shutil
from pathlib import Path

import pytest

# Debian has no geckodriver. `make geckodriver` puts conda-forge's here.
GECKODRIVER = Path(__file__).parents[2] / ".venv" / "geckodriver" / "bin"
# The names that each goes by, and its Debian package.
PROGRAMS = {
    "chromium": (["chromium", "chromium-browser", "google-chrome"], "chromium"),
    # The same engine without the browser's own windows, which take most of a short test's time.
    "headless-chromium": (
        ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
        "chromium-headless-shell",
    ),
    "chromedriver": (["chromedriver"], "chromium-driver"),
    "firefox": (["firefox-esr", "firefox"], "firefox-esr"),
    "geckodriver": (["geckodriver"], None),
    "WebKitWebDriver": (["WebKitWebDriver"], "webkit2gtk-driver"),
    "Xvfb": (["Xvfb"], "xvfb"),
    "redis-server": (["redis-server", "valkey-server"], "redis-server"),
    "initdb": (["initdb"], "postgresql"),
    "nginx": (["nginx"], "nginx"),
    "caddy": (["caddy"], "caddy"),
    "pgbouncer": (["pgbouncer"], "pgbouncer"),
    "xgettext": (["xgettext"], "gettext"),
    "node": (["node"], "nodejs"),
    "git": (["git"], "git"),
    "openssl": (["openssl"], "openssl"),
}


def find(program):
    # Debian keeps PostgreSQL's server programs, and nginx, off an ordinary user's PATH.
    postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([*map(str, postgres), os.environ.get("PATH", ""), "/usr/sbin", str(GECKODRIVER)])
    return next(filter(None, (shutil.which(name, path=path) for name in PROGRAMS[program][0])), None)


def require(program):
    """The program's path. Without it the test is skipped, except in CI, where it fails."""
    if found := find(program):
        return found
    package = PROGRAMS[program][1]
    command = f"sudo apt-get install {package}" if package else f"make {program}"
    advice = f"{program} is missing; install it with: {command}"
    return pytest.fail(advice) if os.environ.get("CI") else pytest.skip(advice)

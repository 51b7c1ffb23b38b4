"""The site's settings, cut off from the developer's own environment and data."""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import without_site_variables

_clean = without_site_variables()
os.environ.clear()
os.environ.update(_clean, CANFIELD_DATA_DIR=tempfile.mkdtemp(prefix="canfield-tests-"))
atexit.register(shutil.rmtree, os.environ["CANFIELD_DATA_DIR"], ignore_errors=True)

from canfield_site.settings import *  # noqa: E402, F403
from canfield_site.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, since the writer thread has a connection of its own.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
# This file outlives no crash, so no commit need wait for the disk.
DATABASES["default"]["OPTIONS"] = _options = dict(DATABASES["default"]["OPTIONS"])
_options["init_command"] += "; PRAGMA synchronous=OFF"
CANFIELD_DUEL_STOCK = 0
CANFIELD_BACKUP_DIR = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

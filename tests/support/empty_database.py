"""A migrated SQLite file to copy, since migrating takes seconds. It is kept until a migration or a pin changes."""

import fcntl
import hashlib
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.server import ROOT, Server

FOLDER = ROOT / ".pytest_cache" / "databases"


def empty_database():
    packages = (ROOT / name for name in ("canfield_site", "game", "leaderboard"))
    migrations = sorted(path for package in packages for path in package.rglob("migrations/*.py"))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, [*migrations, ROOT / "requirements" / "run.txt"])))
    file = FOLDER / f"{digest.hexdigest()[:12]}.sqlite3"
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (FOLDER / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not file.exists():
            with TemporaryDirectory(dir=FOLDER) as scratch:
                installation = Server(Path(scratch))
                installation.command("migrate")
                shutil.move(installation.data_dir / "canfield.sqlite3", file)
    return file


if __name__ == "__main__":
    empty_database()

"""Opens what a release stored. make.py made the folders beside this file."""

import gzip
import json
from datetime import datetime
from pathlib import Path

RELEASES = {path.parent.name: path.parent for path in sorted(Path(__file__).parent.glob("*/expected.json"))}


def expected_of(release):
    """What the release itself showed its players, just before it was stopped."""
    return json.loads((release / "expected.json").read_text())


def settings_of(release):
    return expected_of(release).get("settings", {"CANFIELD_SECRET_KEY": "released-data"})


def installation_for(release, serve, **variables):
    """An empty one that has not started, with the release's settings and at the moment when that was stopped."""
    stopped_at = datetime.fromisoformat(expected_of(release)["at"])
    return serve(seeded=False, start=False, clock=stopped_at, **settings_of(release) | variables)


def unpack(release, folder):
    folder.mkdir()
    (folder / "canfield.sqlite3").write_bytes(gzip.decompress((release / "canfield.sqlite3.gz").read_bytes()))
    return folder / "canfield.sqlite3"


def restored(release, serve, **variables):
    """Today's server, started on the release's backup."""
    server = installation_for(release, serve, **variables)
    server.command("restore", release / "canfield.backup")
    return server.start()

import gzip
import sqlite3
from contextlib import closing

from tests.support.server import ROOT


def test_the_runs_of_release_1_0_get_their_kinds(serve):
    server = serve(seeded=False, start=False)
    server.data_dir.mkdir()
    database = server.data_dir / "canfield.sqlite3"
    database.write_bytes(gzip.decompress((ROOT / "tests/releases/1.0/canfield.sqlite3.gz").read_bytes()))
    server.command("migrate")

    with closing(sqlite3.connect(database)) as migrated:
        kinds = {(deal[:2], kind) for deal, kind in migrated.execute("SELECT deal, kind FROM game_run")}
    assert kinds == {("1", "numbered"), ("13", "numbered"), ("20", "daily"), ("ra", "race")}

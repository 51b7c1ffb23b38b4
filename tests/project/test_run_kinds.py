import sqlite3
from contextlib import closing

from tests.releases.stored import RELEASES


def test_the_runs_of_release_1_0_get_their_kinds(upgraded):
    with closing(sqlite3.connect(upgraded(RELEASES["1.0"]).data_dir / "canfield.sqlite3")) as migrated:
        kinds = {(deal[:2], kind) for deal, kind in migrated.execute("SELECT deal, kind FROM game_run")}
    assert kinds == {("1", "numbered"), ("13", "numbered"), ("20", "daily"), ("ra", "race")}

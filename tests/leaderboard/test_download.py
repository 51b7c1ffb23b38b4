"""A player's data, read as it is sent."""

import gzip
import json

from game.models import Run
from game.queries import batches
from leaderboard.accounts import own_data
from tests.leaderboard import contests
from tests.leaderboard.world import client_of, downloaded, guest, start


def test_batches_and_chunks_of_any_size_give_the_same_file(today, monkeypatch):
    player, rival = guest(), guest("Rival")
    for result in ("won", "lost", "drawn"):
        contests.duel(player, result, rival)
        contests.race(player, rival)
    whole = downloaded(client_of(player))
    monkeypatch.setattr(batches, "ROWS_PER_BATCH", 2)
    monkeypatch.setattr(own_data, "CHARACTERS_PER_CHUNK", 1)
    zipped = client_of(player).get("/profile/download/", headers={"Accept-Encoding": "gzip"})

    assert json.loads(gzip.decompress(zipped.getvalue())) == whole
    assert [duel["result"] for duel in whole["duels"]] == ["drawn", "lost", "won"]
    assert [len(whole[name]) for name in ("runs", "races", "duel_runs")] == [6, 3, 3]


def test_runs_are_read_only_when_their_turn_comes(today, monkeypatch):
    player = guest()
    runs = [start(player, deal=str(number)) for number in range(1, 6)]
    monkeypatch.setattr(batches, "ROWS_PER_BATCH", 2)
    monkeypatch.setattr(own_data, "CHARACTERS_PER_CHUNK", 1)
    text = b""
    for chunk in client_of(player).get("/profile/download/").streaming_content:
        text += chunk
        if runs[0].key.encode() in chunk:
            Run.objects.filter(pk=runs[-1].pk).update(moves=7)

    assert [run["moves"] for run in json.loads(text)["runs"]] == [0, 0, 0, 0, 7]

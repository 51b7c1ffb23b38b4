"""What the server gives for splits. tests/js/pace.test.js has the sums."""

import pytest

from tests.leaderboard.world import client_of, guest, start, win

pytestmark = pytest.mark.django_db


def best_beside(run, player):
    best = client_of(player).get(f"/api/splits/{run.key}/").json()["best"]
    return best and (best["of"], best["time_ms"])


def test_a_run_is_set_beside_the_fastest_other_win_of_its_deal_or_else_of_any():
    player = guest()
    first = win(player, 90_000, deal="1")
    assert best_beside(first, player) is None
    fastest = win(player, 50_000, deal="2", after_ms=100_000)
    win(player, 10_000, deal="1", rules="draw-one", after_ms=200_000)
    assert best_beside(start(player, deal="1"), player) == ("deal", 90_000)
    assert best_beside(start(player, deal="3"), player) == ("all", 50_000)
    assert best_beside(fastest, player) == ("all", 90_000)


def test_splits_are_for_the_runs_own_player():
    run = win(guest(), 90_000, deal="1")
    assert client_of(guest()).get(f"/api/splits/{run.key}/").status_code == 404


def test_a_ghost_and_a_shared_time_keep_to_their_rules():
    player = guest()
    run = win(player, 90_000, deal="1", rules="draw-one", shared=True)
    for client, query in ((client_of(player), ""), (client_of(guest()), f"&beat={run.key}")):
        assert client.get(f"/api/ghosts/1/?rules=classic{query}").json()["ghosts"] == []
        assert len(client.get(f"/api/ghosts/1/?rules=draw-one{query}").json()["ghosts"]) == 1
    assert (
        client_of(player).post(f"/api/replay/{run.key}/share/").json()["link"]
        == f"/?deal=1&rules=draw-one&beat={run.key}"
    )

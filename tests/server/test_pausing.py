"""Pauses, other tabs and runs from offline, on the real socket. tests/play/ has the rules of the clock."""

import secrets
from datetime import timedelta

import pytest

from tests.races.room_socket import begin, gather, skip_countdown
from tests.support.vectors import WINS


def ask(socket, kind, **fields):
    return socket.ask({"type": kind, "run": socket.state["run"], **fields})


def test_a_pause_outlasts_a_crash_and_holds_for_a_socket_that_had_the_run_open(server):
    player, solution = server.player(), server.daily()["solution"]
    with player.socket() as socket:
        socket.open("daily")
        paused = ask(socket, "pause")
        assert (paused["paused"], paused["status"]) == (True, "playing")
    server.kill()
    server.set_clock(server.now() + timedelta(hours=4))
    server.start()

    with player.socket() as phone, player.socket() as desktop:
        assert (phone.open("daily")["paused"], phone.state["elapsed_ms"]) == (True, paused["stops_at_ms"])
        assert not ask(phone, "resume")["paused"]
        desktop.open("daily")
        ask(phone, "pause")
        server.set_clock(server.now() + timedelta(hours=4))
        won = desktop.play(solution)

    assert won["elapsed_ms"] < 600_000
    [row] = player.get("/api/leaderboard/today/?board=first").json()["results"]
    assert (row["time_ms"], row["pauses"]) == (won["elapsed_ms"], 2)
    assert player.get(f"/api/replay/{won['run']}/").json()["times_ms"][-1] == won["elapsed_ms"]
    assert player.get("/profile/download/").json()["runs"][0]["pauses"] == 2


def test_a_race_cannot_pause(server):
    racers = gather(server.player(), server.player())
    begin(racers)
    skip_countdown(server)
    table = racers[0].table()
    assert not table.state["can_pause"]
    assert [ask(table, kind)["code"] for kind in ("pause", "resume")] == ["illegal_move"] * 2


def test_a_tab_is_told_of_anothers_changes(shared_server):
    player = shared_server.player()
    with player.socket() as first, player.socket() as other:
        first.open(13)
        other.open(13)
        for kind in ("pause", "resume", "restart"):
            ask(other, kind)
            assert first.receive() == {"type": "changed", "deal": 13}

        moved = first.act("D")
        assert other.receive()["type"] == "changed"
        assert (other.open(13)["run"], other.state["actions"]) == (moved["run"], ["D"])


def test_a_run_from_offline_is_stored_once_with_the_pages_times(shared_server):
    player = shared_server.player()
    offline = {"type": "offline_run", "run": secrets.token_hex(8), "deal": 13, "age_ms": 86_400_000}
    with player.socket() as first, player.socket() as second:
        for tab in (first, second):
            tab.send(offline)
        assert {tab.receive("state", "error")["run"] for tab in (first, second)} == {offline["run"]}
        for seq, action in enumerate(WINS[13], 1):
            for tab in (first, second):
                assert ask(tab, "act", seq=seq, action=action, at_ms=seq * 1000)["type"] == "state"

    statistics = player.get("/api/statistics/").json()
    assert (statistics["played"], statistics["won"], statistics["best_ms"]) == (1, 1, len(WINS[13]) * 1000)
    assert [run["timed_by_page"] for run in player.get("/profile/download/").json()["runs"]] == [True]
    with shared_server.player().socket() as stranger:
        assert stranger.ask(offline)["code"] == "not_found"


def test_the_page_can_neither_start_nor_time_a_daily(server):
    with server.player().socket() as socket:
        assert socket.ask({"type": "offline_run", "run": "0" * 16, "deal": "daily"})["code"] == "illegal_move"
        socket.open("daily")
        server.set_clock(server.now() + timedelta(minutes=1))
        assert ask(socket, "act", seq=1, action="D", at_ms=5)["elapsed_ms"] >= 60_000


@pytest.mark.parametrize("fields", [{"away_ms": -1}, {"away_ms": 2**63}, {"tab": "x" * 17}, {"tab": "\0"}])
def test_a_malformed_resumption_is_refused(shared_server, fields):
    with shared_server.player().socket() as socket:
        socket.open(13)
        assert ask(socket, "resume", **fields)["code"] == "bad_request"


def test_taking_up_a_run_sets_its_restart_aside_and_ends_that_pause(shared_server):
    with shared_server.player().socket() as socket:
        first = socket.open("daily")["run"]
        second = socket.ask({"type": "restart", "run": first})["run"]
        assert socket.ask({"type": "pause", "run": second})["paused"]
        assert socket.ask({"type": "resume", "run": first})["set_aside"]

        assert not socket.ask({"type": "resume", "run": first, "take_up": True})["set_aside"]

        left = socket.open(run=second)
        assert (left["set_aside"], left["paused"]) == (True, False)
        assert socket.open("daily")["run"] == first

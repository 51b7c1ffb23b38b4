"""/ws/play/ on the real server: the ordinary course of a game."""

import json
import re
from datetime import timedelta

import pytest

from game import engine
from tests.support.vectors import DEALS, GAMES, WINS
from tests.support.waiting import wait_for


@pytest.fixture
def player(shared_server):
    return shared_server.player()


def test_opening_a_deal_gives_its_opening_view(player):
    with player.socket() as socket:
        state = socket.open(1)

    assert state["view"] == DEALS[0]["view"]
    assert (state["seq"], state["status"], state["moves"], state["hinted"]) == (0, "playing", 0, False)
    assert (state["deal"], state["actions"], state["ranked"], state["secret"]) == (1, [], False, False)
    assert state["seen"] == [None] * 12 + DEALS[0]["deck"].split()[12:18] + [None] * 34


@pytest.mark.parametrize("vector", [GAMES[0], GAMES[13], GAMES[18]], ids=["short", "three pages", "blocked"])
def test_a_game_sent_ahead_is_stored_whole(player, vector):
    last = player.win(vector["deal"], vector["moves"])
    with player.socket() as socket:
        stored = socket.open(vector["deal"])

    assert last["view"] == stored["view"] == vector["view"]
    assert stored["actions"] == vector["moves"]
    assert stored["status"] == ("won" if vector["won"] else "playing")


def test_undo_counts_as_a_move_and_finish_as_one_a_card(player):
    last = player.win(13, ["D", "undo", *WINS[13][:179], "finish"])

    assert (last["status"], last["seq"], last["moves"]) == ("won", 182, 184)


def test_the_clock_runs_until_the_win_and_then_stands(player):
    with player.socket() as socket:
        socket.open(13)
        wait_for(lambda: socket.open(13)["elapsed_ms"] > 100)
        won = socket.play(WINS[13])
        again = [socket.open(run=won["run"])["elapsed_ms"] for _ in range(3)]

    assert won["elapsed_ms"] > 100
    assert again == [won["elapsed_ms"]] * 3


def test_restart_sent_twice_gives_the_same_new_run(player):
    with player.socket() as socket:
        first = socket.open(13)
        socket.play(WINS[13])
        second, repeated = (socket.ask({"type": "restart", "run": first["run"]}) for _ in range(2))
        latest = socket.open(13)
        old = socket.open(run=first["run"])

    assert first["run"] != second["run"] == repeated["run"] == latest["run"]
    assert (second["seq"], second["view"], second["seen"]) == (0, first["view"], first["seen"])
    assert old["status"] == "won"


def test_a_resend_changes_nothing(player):
    with player.socket() as socket:
        socket.open(13)
        played = socket.play(["3F", "D", "undo"])
        resent = [socket.act(action, seq) for seq, action in enumerate(["3F", "D", "undo"], 1)]

    assert [(state["seq"], state["view"]) for state in resent] == [(3, played["view"])] * 3


def test_an_action_needs_no_open_on_its_socket(player):
    run = player.win(13, ["D"])["run"]
    with player.socket() as socket:
        assert socket.ask({"type": "act", "run": run, "seq": 2, "action": "undo"})["view"]["stock"] == 34


def test_no_reply_holds_a_card_before_it_is_turned_up(shared_server, player):
    daily = shared_server.daily()
    game = engine.Game.start(tuple(daily["deck"]))
    with player.socket() as socket:
        socket.open("daily")
        for move in daily["solution"][:40]:
            game = game.act(move)
            replies = json.dumps([socket.act(move), socket.open("daily"), socket.act("11")])
            assert set(re.findall(r'"([2-9ATJQK][CDHS])"', replies)) == set(engine.seen_cards(game)) - {None}


def test_daily_and_todays_date_are_one_deal_for_everyone(shared_server, player):
    today = shared_server.now().date()
    with player.socket() as socket, shared_server.player().socket() as other:
        by_word, by_date, others = socket.open("daily"), socket.open(str(today)), other.open("daily")
        yesterday = socket.open(str(today - timedelta(days=1)))

    assert by_word["run"] == by_date["run"] != others["run"]
    assert by_word["view"] == others["view"] != yesterday["view"]
    assert (by_word["deal"], by_word["ranked"], by_word["secret"]) == (str(today), True, True)
    assert (yesterday["ranked"], yesterday["secret"]) == (False, False)


def test_a_day_before_the_server_existed_gets_a_winnable_deal(shared_server, player):
    with player.socket() as socket:
        assert socket.open("2024-02-29")["deal"] == "2024-02-29"
        assert socket.play(shared_server.daily("2024-02-29")["solution"])["status"] == "won"


def test_a_hint_marks_the_run_for_good_in_every_tab(player):
    with player.socket() as socket, player.socket() as other_tab:
        socket.open("daily")
        other_tab.open("daily")
        move = socket.hint()["move"]
        assert other_tab.act(move)["hinted"]
        assert other_tab.act("undo")["hinted"]
        assert (socket.open("daily")["hinted"], socket.state["ranked"]) == (True, False)
        assert not socket.restart()["hinted"]


def test_a_hint_after_the_win_marks_nothing(player):
    with player.socket() as socket:
        socket.open(13)
        socket.play(WINS[13])
        assert socket.hint()["move"] is None
        assert not socket.open(13)["hinted"]


def test_ping_is_answered_in_its_turn(player):
    with player.socket() as socket:
        for request in ({"type": "open", "deal": 1}, {"type": "ping", "unknown": 1}, {"type": "open", "deal": 2}):
            socket.send(request)
        assert [socket.receive()["type"] for _ in range(3)] == ["state", "pong", "state"]

"""/ws/play/ on the real server: what it refuses, and that a refusal changes nothing."""

from datetime import timedelta

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.vectors import WINS


@pytest.fixture
def player(shared_server):
    return shared_server.player()


@pytest.fixture
def socket(player):
    with player.socket() as opened:
        opened.open(13)
        opened.act("D")
        yield opened


def act(socket, seq, action):
    return {"type": "act", "run": socket.state["run"], "seq": seq, "action": action}


@pytest.mark.parametrize(
    "frame",
    [
        "",
        "not json",
        "[]",
        "[" * 2000,
        '{"type": "ping", "x": ' + "[" * 2000,
        b'{"type": "ping"}',
        {},
        {"type": "dance"},
        {"type": "open"},
        {"type": "open", "deal": 0},
        {"type": "open", "deal": 10**9},
        {"type": "open", "deal": 10**400},
        {"type": "open", "deal": True},
        {"type": "open", "deal": 1.5},
        {"type": "open", "deal": "2026-02-30"},
        {"type": "act", "run": "x", "seq": 0, "action": "D"},
        {"type": "act", "run": "x", "seq": "2", "action": "D"},
        {"type": "act", "run": "x", "seq": 2},
        {"type": "restart"},
    ],
    ids=lambda frame: str(frame)[:50],
)
def test_a_malformed_frame_is_a_bad_request(socket, frame):
    refusal = socket.ask(frame)

    assert refusal["code"] == "bad_request"
    assert refusal["message"]
    assert socket.act("undo")["seq"] == 2


@pytest.mark.parametrize(
    ("seq", "action", "code"),
    [
        (2, "XX", "bad_request"),
        (2, "1F", "illegal_move"),
        (2, "finish", "illegal_move"),
        (3, "D", "out_of_order"),
        (10**30, "D", "out_of_order"),
        (1, "3F", "out_of_order"),
    ],
)
def test_a_refused_action_comes_with_the_unchanged_state(socket, seq, action, code):
    before = socket.state
    refusal = socket.ask(act(socket, seq, action))

    assert (refusal["type"], refusal["code"]) == ("error", code)
    assert (refusal["state"]["seq"], refusal["state"]["view"]) == (1, before["view"])
    assert socket.open(13)["actions"] == ["D"]


def test_play_goes_on_after_an_illegal_move(socket):
    assert socket.act("1F")["code"] == "illegal_move"
    assert socket.play(["3F", "2F"])["seq"] == 3


def test_after_out_of_order_actions_are_refused_until_open(socket):
    assert socket.act("D", 5)["code"] == "out_of_order"
    assert socket.act("D", 2)["code"] == "out_of_order"
    socket.open(run=socket.state["run"])
    assert socket.act("D", 2)["seq"] == 2


def test_nothing_is_played_after_the_win(player):
    with player.socket() as socket:
        socket.open(13)
        socket.play(WINS[13])
        assert socket.act("undo")["code"] == "illegal_move"


@pytest.mark.parametrize("kind", ["open", "act", "restart", "hint"])
def test_another_players_run_looks_like_no_run(shared_server, socket, kind):
    request = act(socket, 2, "D") | {"type": kind}
    with shared_server.player().socket() as stranger:
        stranger.open(13)
        refusals = [stranger.ask(request | {"run": run}) for run in (request["run"], "0" * 16, "\0")]

    assert refusals == [{"type": "error", "code": "not_found", "message": "That game was not found."}] * 3
    assert (socket.open(13)["actions"], socket.state["hinted"]) == (["D"], False)


def test_tomorrow_is_refused_though_its_deal_is_stored(shared_server, socket):
    assert socket.open(str(shared_server.now().date() + timedelta(days=1)))["code"] == "not_found"


def test_refusals_speak_the_browsers_language(shared_server):
    with shared_server.player(headers={"Accept-Language": "nl-BE,nl"}).socket() as socket:
        assert socket.open(run="0" * 16)["message"] == "Dat spel is niet gevonden."


def test_a_frame_over_4_kib_closes_the_socket(player, socket):
    assert socket.ask('{"type": "ping"}'.ljust(4096)) == {"type": "pong"}
    socket.send(act(socket, 2, "D") | {"padding": "x" * 4096})

    with pytest.raises(ConnectionClosed) as closed:
        socket.receive()
    assert closed.value.rcvd.code == 1009
    with player.socket() as fresh:
        assert fresh.open(13)["seq"] == 1


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null", None])
def test_a_foreign_origin_is_refused(player, origin):
    with pytest.raises(InvalidStatus, match="403"):
        player.socket(origin=origin)


def test_a_socket_needs_the_cookie(player):
    player.cookies.clear()
    with pytest.raises(InvalidStatus, match="403"):
        player.socket()


def test_an_unknown_socket_path_is_refused(player):
    with pytest.raises(InvalidStatus, match="403"):
        player.socket("/ws/nothing/")

"""The limits, on a real server that has them on. People pass; a flood is refused, and its neighbour plays on."""

import itertools
import json
import socket as sockets
import time
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from game import limits
from tests.support.vectors import WINS
from tests.support.waiting import wait_for

_addresses = (f"192.0.2.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def server(module_serve):
    return module_serve(limits=True, CANFIELD_TRUSTED_PROXIES="127.0.0.1", CANFIELD_METRICS_TOKEN="token")


@pytest.fixture
def address():
    """Only ever written in a header: every connection is made to the test's own server."""
    return {"X-Forwarded-For": next(_addresses)}


@pytest.fixture
def neighbour(server):
    with server.player().socket() as socket:
        socket.open(13)
        yield socket


def times_hit(server, limit):
    lines = server.player().get("/metrics", {"Authorization": "Bearer token"}).text.splitlines()
    return sum(
        float(line.split()[1]) for line in lines if line.startswith(f'canfield_limits_hit_total{{limit="{limit}"')
    )


def test_a_held_down_key_passes(neighbour):
    for _ in range(150):
        assert neighbour.act("D")["type"] == "state"
        time.sleep(1 / 60)


def test_a_long_game_sent_ahead_passes(server):
    assert server.player().win(1, WINS[1])["status"] == "won"


def test_a_classroom_behind_one_address_passes(server, address):
    with ExitStack() as stack:
        for _ in range(60):
            pupil = server.player(headers=address)
            stack.enter_context(pupil.socket("/ws/live/")).receive("standings")
            assert stack.enter_context(pupil.socket()).open("daily")["type"] == "state"


def test_a_flood_is_refused_and_then_closed(server, neighbour):
    kinds = []
    with server.player().socket() as flood, pytest.raises(ConnectionClosed) as closed:
        for _ in range(100):
            for _ in range(100):
                flood.send({"type": "ping"})
            kinds += [flood.receive().get("code", "pong") for _ in range(100)]
            assert neighbour.act("D")["type"] == "state"

    assert kinds[: limits.MESSAGE_BURST] == ["pong"] * limits.MESSAGE_BURST
    assert set(kinds) == {"pong", "rate_limited"}
    assert closed.value.rcvd.code == 4008


def test_actions_refused_for_their_rate_can_be_sent_again(server):
    with server.player().socket() as socket:
        socket.open(13)
        while socket.ask({"type": "ping"})["type"] == "pong":
            pass
        wait_for(lambda: socket.act("D", 1)["type"] == "state")
        assert socket.state["seq"] == 1


def test_too_much_queued_input_closes_the_socket(server, neighbour):
    empty_frame = b"\x81\x80\0\0\0\0"
    with server.player().socket() as flood, pytest.raises(ConnectionClosed):
        flood.connection.socket.sendall(empty_frame * 5 * limits.QUEUED_FRAMES_BEFORE_CLOSING)
        while True:
            flood.receive()

    assert times_hit(server, "queued-input") == 1
    assert neighbour.act("D")["type"] == "state"


def test_a_client_that_does_not_read_is_no_longer_read_and_then_dropped(serve):
    server = serve(CANFIELD_METRICS_TOKEN="token")
    player = server.player()
    player.win(1, WINS[1])
    request = json.dumps({"type": "open", "deal": 1}).ljust(4000).encode()
    frame = b"\x81\xfe" + len(request).to_bytes(2) + bytes(4) + request
    plenty = 20_000

    with player.socket(max_queue=1) as deaf, server.player().socket() as neighbour:
        deaf.connection.socket.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
        sent = 0
        with suppress(ConnectionError):
            while sent < plenty:
                deaf.connection.socket.sendall(frame)
                sent += 1
        assert sent < plenty
        assert times_hit(server, "unread-output") == 1
        assert neighbour.open(13)["type"] == "state"


def test_a_player_has_only_so_many_sockets(server, address):
    player = server.player(headers=address)
    with ExitStack() as stack:
        held = [stack.enter_context(player.socket()) for _ in range(limits.SOCKETS_PER_PLAYER)]
        assert {socket.open(13)["type"] for socket in held} == {"state"}
        with player.socket() as one_more:
            assert one_more.receive()["code"] == "rate_limited"
            with pytest.raises(ConnectionClosed, match="4008"):
                one_more.receive()
        held[0].close()
        wait_for(lambda: is_admitted(player))


def is_admitted(player):
    with suppress(ConnectionClosed), player.socket() as socket:
        return socket.ask({"type": "ping"})["type"] == "pong"
    return False


def test_an_address_has_only_so_many_sockets_and_new_guests(server, address):
    first = server.player(headers=address)

    def guest(number):
        return server.player(headers=address, cookies={"canfield_guest": f"{number:040x}"})

    with ExitStack() as stack:
        held = [stack.enter_context(guest(number).socket()) for number in range(limits.SOCKETS_PER_ADDRESS)]
        assert not is_admitted(first)
        assert is_admitted(server.player())
        assert {socket.open(13)["type"] for socket in held} == {"state"}

    wait_for(lambda: is_admitted(first))
    with first.socket() as newcomer, guest(0).socket() as known:
        assert newcomer.open(13)["code"] == "rate_limited"
        assert known.open(14)["type"] == "state"


def test_limits_hold_across_servers(serve, postgres, redis):
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "limits": True}
    first, second = serve(**shared), serve(**shared)
    player = first.player()
    with player.socket() as here, player.at(second).socket() as there:
        opened = [(here, there)[deal % 2].open(deal) for deal in range(1, limits.NEW_RUNS_PER_PLAYER.limit.amount + 1)]
        assert {reply["type"] for reply in opened} == {"state"}
        assert here.open(999_999)["code"] == there.restart()["code"] == "rate_limited"
        assert here.open(1)["type"] == here.act("D")["type"] == "state"

    player = first.player()
    with ExitStack() as stack:
        for _ in range(limits.SOCKETS_PER_PLAYER):
            stack.enter_context(player.socket())
        wait_for(lambda: not is_admitted(player.at(second)))
    wait_for(lambda: is_admitted(player.at(second)))


def test_a_run_holds_only_so_many_actions(shared_server):
    with shared_server.player().socket() as socket:
        socket.open(13)
        for _ in range(limits.ACTIONS_PER_RUN // 500):
            socket.play(["D"] * 500)
        refusal = socket.act("D")
        assert (refusal["code"], len(refusal["state"]["actions"])) == ("illegal_move", limits.ACTIONS_PER_RUN)
        socket.restart()
        assert socket.act("D")["seq"] == 1


def test_a_large_request_body_is_refused(server):
    player = server.player()

    assert player.post("/i18n/setlang/", {"language": "nl", "padding": "x" * 60_000}).status == 302
    assert player.post("/i18n/setlang/", {"language": "nl", "padding": "x" * limits.HTTP_BODY_BYTES}).status == 413

"""A request means the same however it is framed."""

import json
import time

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

PING = b'{"type": "ping"}'


def frame(payload, opcode=Opcode.TEXT, *, fin=True, mask=True):
    return Frame(opcode, payload, fin).serialize(mask=mask)


def send_apart(socket, *pieces):
    for piece in pieces:
        socket.connection.socket.sendall(piece)
        time.sleep(0.05)


def test_requests_may_come_split_joined_or_in_fragments(shared_server):
    with shared_server.player().socket() as socket:
        run = socket.open(13)["run"]
        draws = [json.dumps({"type": "act", "run": run, "seq": seq, "action": "D"}).encode() for seq in range(1, 6)]
        first, second, third, _, fifth = map(frame, draws)

        send_apart(socket, first[:1], first[1:9], first[9:], second + third)
        send_apart(socket, frame(draws[3][:20], fin=False), frame(draws[3][20:], Opcode.CONT), fifth)

        assert [socket.receive("state", "error")["seq"] for _ in draws] == [1, 2, 3, 4, 5]


def test_the_rest_of_a_frame_is_never_taken_for_a_request(shared_server):
    inner = frame(PING)
    head = bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0])
    with shared_server.player().socket() as socket:
        send_apart(socket, head, inner)

        assert socket.receive("pong", "error").get("code") == "bad_request"


@pytest.mark.parametrize(
    ("pieces", "code"),
    [([frame(b"\xff")], 1007), ([frame(PING, mask=False)], 1002), ([frame(b"{", fin=False), frame(PING)], 1002)],
    ids=["not UTF-8", "unmasked", "inside another message"],
)
def test_a_frame_against_the_protocol_closes_the_socket(shared_server, pieces, code):
    with shared_server.player().socket() as socket, pytest.raises(ConnectionClosed) as closed:
        send_apart(socket, *pieces)
        socket.receive("pong")

    assert closed.value.rcvd.code == code

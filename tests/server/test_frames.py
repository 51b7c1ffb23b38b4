"""A request means the same however it is framed, and whichever way the server reads it."""

import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from canfield_site.server.frames import short_request, text_frame

PING = b'{"type": "ping"}'
ASCII = st.text(st.characters(codec="ascii"), min_size=1, max_size=125).map(str.encode)


def frame(payload, opcode=Opcode.TEXT, *, fin=True, mask=True):
    return Frame(opcode, payload, fin).serialize(mask=mask)


def send_apart(socket, *pieces):
    for piece in pieces:
        socket.connection.socket.sendall(piece)
        time.sleep(0.05)


@given(ASCII)
def test_a_short_request_is_unmasked(payload):
    assert short_request(frame(payload)) == payload


@given(ASCII, st.data())
def test_a_part_of_a_frame_or_more_than_one_is_left_alone(payload, data):
    whole = frame(payload)

    assert short_request(whole[: data.draw(st.integers(0, len(whole) - 1))]) is None
    assert short_request(whole + data.draw(st.binary(min_size=1, max_size=300))) is None


@pytest.mark.parametrize(
    "other",
    [
        frame(b""),
        frame(b"x" * 126),
        frame("é".encode()),
        frame(PING, Opcode.BINARY),
        frame(PING, Opcode.PING),
        frame(PING, fin=False),
        frame(PING, mask=False),
        b"\xc1" + frame(PING)[1:],
    ],
    ids=["empty", "long", "accented", "binary", "control", "fragment", "unmasked", "compressed"],
)
def test_other_frames_are_left_alone(other):
    assert short_request(other) is None


@pytest.mark.parametrize("size", [0, 1, 125, 126, 127, 65_535])
def test_a_reply_is_framed_as_a_library_would(size):
    assert text_frame(b"x" * size) == frame(b"x" * size, mask=False)


def test_a_long_reply_is_left_alone():
    assert text_frame(b"x" * 65_536) is None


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

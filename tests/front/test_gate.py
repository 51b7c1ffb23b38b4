"""A request gets the same answer whether the gate takes it, or Twisted's server."""

import re
import socket
from http.client import HTTPResponse

import pytest


def request(path, *headers, method="GET"):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


class Connection:
    def __init__(self, server):
        self.socket = socket.create_connection(("127.0.0.1", server.port), timeout=60)

    def ask(self, data):
        self.socket.sendall(data)
        return self.answer()

    def answer(self):
        response = HTTPResponse(self.socket)
        response.fp = self.socket.makefile("rb", buffering=0)
        response.begin()
        body = b"".join(iter(lambda: response.read(65536), b""))
        return response.status, {name.lower(): value for name, value in response.getheaders()}, body


@pytest.fixture
def connect(shared_server):
    opened = []
    yield lambda: opened.append(Connection(shared_server)) or opened[-1]
    for connection in opened:
        connection.socket.close()


@pytest.fixture
def sheet(shared_server):
    return re.search(r"/static/[^\"]+/site\.css", shared_server.player().get("/").text)[0]


@pytest.mark.parametrize("headers", [(), ("Accept-Encoding: gzip, br",), ("Range: bytes=5-9",)])
def test_a_file_is_the_same_by_both_ways(connect, sheet, headers):
    by_twisted = connect().ask(request(sheet, *headers, "Content-Length: 0"))

    assert connect().ask(request(sheet, *headers)) == by_twisted
    assert by_twisted[0] == (206 if "Range: bytes=5-9" in headers else 200)
    assert ("content-encoding" in by_twisted[1]) == ("gzip" in str(headers))


def test_one_connection_may_go_on_to_any_other_request(connect, sheet):
    connection = connect()
    paths = [sheet, "/static/nothing.js", "/", "/static/../manage.py", "/how-to-play/", sheet]

    assert [connection.ask(request(path))[0] for path in paths] == [200, 404, 200, 404, 200, 200]


def test_requests_that_do_not_wait_are_answered_in_order(connect, sheet):
    connection = connect()
    connection.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    for path in ("/?deal=13", "/static/nothing.js", sheet):
        connection.socket.sendall(request(path))

    answers = [connection.answer() for _ in range(3)]
    assert [(status, headers["content-type"][:8]) for status, headers, _ in answers] == [
        (200, "text/htm"),
        (404, "text/htm"),
        (200, "text/css"),
    ]


def test_a_last_request_ends_its_connection(connect, sheet):
    connection = connect()
    assert connection.ask(request(sheet, "Connection: close"))[0] == 200
    assert connection.socket.recv(1) == b""


def test_a_body_is_not_taken_for_a_request(connect, sheet):
    connection, body = connect(), request("/static/nothing.js")
    connection.socket.sendall(request(sheet, f"Content-Length: {len(body)}"))

    assert [connection.ask(body)[0], connection.ask(request("/"))[0]] == [200, 200]

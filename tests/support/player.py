"""A player without a browser: a cookie jar, HTTP requests and sockets."""

import json
import urllib.error
import urllib.request
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.sync.client import connect

PATIENCE_SECONDS = 60
REPLIES = ("state", "error", "pong", "hint")


class Response(NamedTuple):
    status: int
    headers: object
    text: str

    def json(self):
        return json.loads(self.text)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_):
        return None


_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), _NoRedirects)


class Player:
    def __init__(self, url, headers=None, cookies=None):
        self.url = url
        self.headers = headers or {}
        self.cookies = dict(cookies or {})
        if not self.cookies:
            self.get("/")

    def at(self, server):
        """The same browser, talking to another server."""
        return Player(server.url, self.headers, self.cookies)

    def get(self, path, headers=None):
        return self.request(path, None, headers)

    def post(self, path, form=None, *, json_body=None):
        """Follows no redirect."""
        self.cookies.setdefault("canfield_csrf", "t" * 32)
        headers = {"X-CSRFToken": self.cookies["canfield_csrf"], "Origin": self.url}
        if json_body is None:
            return self.request(path, urlencode(form or {}).encode(), headers)
        return self.request(path, json.dumps(json_body).encode(), headers | {"Content-Type": "application/json"})

    def request(self, path, body, headers=None):
        request = urllib.request.Request(self.url + path, body, self._all_headers() | (headers or {}))
        try:
            response = _opener.open(request, timeout=PATIENCE_SECONDS)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            for header in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
            return Response(response.status, response.headers, response.read().decode(errors="replace"))

    def socket(self, path="/ws/play/", **options):
        options = {"origin": self.url, "open_timeout": PATIENCE_SECONDS, "max_queue": None, **options}
        address = "ws" + self.url.removeprefix("http") + path
        return Socket(connect(address, additional_headers=self._all_headers(), proxy=None, **options).__enter__())

    def win(self, deal, moves):
        """Plays `moves` on a socket of its own, and gives the last state."""
        with self.socket() as socket:
            socket.open(deal)
            return socket.play(moves)

    def _all_headers(self):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)
        return self.headers | ({"Cookie": cookie} if cookie else {})


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.state = None

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def receive(self, *types):
        """The next message, or the next of one of these types."""
        while True:
            message = json.loads(self.connection.recv(PATIENCE_SECONDS))
            if message["type"] == "state":
                self.state = message
            if not types or message["type"] in types:
                return message

    def ask(self, message):
        self.send(message)
        return self.receive(*REPLIES)

    def open(self, deal=None, *, run=None):
        return self.ask({"type": "open", "run": run} if run else {"type": "open", "deal": deal})

    def act(self, action, seq=None):
        return self.ask(
            {"type": "act", "run": self.state["run"], "seq": seq or self.state["seq"] + 1, "action": action}
        )

    def restart(self):
        return self.ask({"type": "restart", "run": self.state["run"]})

    def hint(self):
        return self.ask({"type": "hint", "run": self.state["run"]})

    def send_ahead(self, actions):
        for seq, action in enumerate(actions, self.state["seq"] + 1):
            self.send({"type": "act", "run": self.state["run"], "seq": seq, "action": action})

    def play(self, actions):
        """Sends all of them ahead, checks that each is accepted, and gives the last state."""
        self.send_ahead(actions)
        for _ in actions:
            reply = self.receive(*REPLIES)
            assert reply["type"] == "state", reply
        return self.state

    def close(self):
        self.connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

"""Nonsense for what answers ahead of Django's views. tests/nonsense has those."""

import random
import re

from game.players.cookie import COOKIE_NAME
from tests.nonsense.raw_requests import CONTENT_TYPES, HEADERS, NONSENSE, WEIGHED, Request

ROUNDS = 25
UPGRADE = {"upgrade": b"websocket", "connection": b"Upgrade", "sec-websocket-version": b"13"}
UPGRADE |= {"sec-websocket-key": b"A" * 22 + b"=="}


def test_files_probes_and_handshakes_answer_or_refuse_it(serve):
    server, chance = serve(CANFIELD_METRICS_TOKEN="secret"), random.Random(0)
    player = server.player()
    style = re.search(r'"(/static/[^"]+\.css)"', player.get("/").text)[1]
    cookies = {COOKIE_NAME: player.cookies[COOKIE_NAME].encode()}
    # With a wrong length, the server rightly waits for the rest.
    headers = [*(name for name in HEADERS if name != "content-length"), "authorization", "range"]
    routes = ["/", style, "/static/%(part)s", "/healthz", "/metrics", "/ws/play/", "/ws/duel/", "/ws/races/%(part)s/"]
    failures = []
    for route in routes:
        for _round in range(ROUNDS):
            value = chance.choice(NONSENSE)
            request = Request(
                "GET", route, {"part": value}, {"deal": value}, cookies=cookies | {"canfield_session": value}
            )
            request.headers = (UPGRADE if route.startswith("/ws/") else {}) | {
                "content-type": chance.choice(CONTENT_TYPES),
                chance.choice(headers): chance.choice(NONSENSE + WEIGHED),
            }
            if request.send_to(server) >= 500:
                failures.append(str(request))
    assert not failures, "\n".join(failures)
    assert player.get("/").status == 200

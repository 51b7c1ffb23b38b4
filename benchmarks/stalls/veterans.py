"""Cases in which a player with a long history does something to all of it."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed

from benchmarks.stalls.bystander import MOVE_SECONDS
from benchmarks.stalls.measuring import measure, store
from game.players.cookie import COOKIE_NAME, new_token
from tests.support.player import Player, Socket
from tests.support.server import Server

GAMES, FEWER_GAMES, DOWNLOADS = 20_000, 2000, 4
PASSWORD = "thirteen in reserve"
# What a change leaves to background jobs, such as folding the tallies, is measured with it.
AFTERMATH_SECONDS = 6


def _veteran(server: Server, games: int) -> Player:
    token = new_token()
    store(server, f"guest({token!r}, {games})")
    return Player(server.url, cookies={COOKIE_NAME: token})


@contextmanager
def _playing_on(player: Player) -> Iterator[None]:
    """In another tab, until the server closes its socket."""

    def play(socket: Socket) -> None:
        with suppress(ConnectionClosed):
            while socket.act("undo" if socket.state["seq"] % 2 else "D"):
                time.sleep(MOVE_SECONDS)

    with ThreadPoolExecutor(1) as thread, player.socket() as socket:
        socket.open(888_888)
        thread.submit(play, socket)
        yield


def _send(server: Server, what: str, path: str, form: dict[str, str]) -> Player:
    player = _veteran(server, GAMES)
    with _playing_on(player), measure(server, f"a guest with {GAMES:,} games {what}", AFTERMATH_SECONDS):
        assert player.post(path, form).status == 302
    return player


def sign_in(server: Server) -> None:
    store(server, f"account('Holder', {PASSWORD!r}, {FEWER_GAMES})")
    _send(server, "signs in", "/accounts/login/", {"login": "Holder", "password": PASSWORD})
    assert int(store(server, "print(Run.objects.filter(player__name='Holder').count())")) == GAMES + FEWER_GAMES + 1


def sign_up(server: Server) -> None:
    _send(server, "signs up", "/accounts/signup/", {"username": "Zoe", "password1": PASSWORD, "password2": PASSWORD})


def delete(server: Server) -> None:
    count = "print(Run.objects.filter(player__name='Veteran').count())"
    before = store(server, count)
    _send(server, "is deleted", "/profile/delete/", {})
    assert store(server, count) == before


def downloads(server: Server) -> None:
    for games in (FEWER_GAMES, GAMES):
        player = _veteran(server, games)
        with measure(server, f"{DOWNLOADS} downloads of {games:,} games"), ThreadPoolExecutor(DOWNLOADS) as pool:
            files = list(pool.map(player.get, ["/profile/download/"] * DOWNLOADS))
        assert all(len(json.loads(file.text)["runs"]) == games for file in files)

"""Duelists without a browser, on a real server."""

from datetime import timedelta

from game import engine
from game.duels import limits
from tests.support.vectors import WINS

DEAL = 13
SOLUTION = WINS[DEAL]
STOCK_THE_DECK = f"""
from game.duels.models import SpareDeck
made = {{"deck": {engine.format_deck(engine.numbered_deck(DEAL))!r}, "solution": {" ".join(SOLUTION)!r}}}
SpareDeck.objects.bulk_create(SpareDeck(**made) for _ in range(20))
"""


def stock(server):
    """Gives the server's next 20 duels a deck that SOLUTION wins."""
    server.shell(STOCK_THE_DECK)
    return server


def skip(server, seconds):
    server.set_clock(server.now() + timedelta(seconds=seconds))


def skip_search(server):
    skip(server, limits.SEARCH.total_seconds())


def skip_countdown(server):
    skip(server, limits.COUNTDOWN_MS / 1000)


class DuelSocket:
    def __init__(self, player, query=""):
        self.player = player
        self.reconnect(query)

    def reconnect(self, query=""):
        self.socket = self.player.socket(f"/ws/duel/?idle&{query}")
        self.duel = self.socket.receive()

    def ask(self, kind, **fields):
        self.socket.send({"type": kind, **fields})
        while (message := self.socket.receive())["type"] in ("duel", "idle"):
            self.duel = message
        return message

    def until(self, condition):
        while not (self.duel["type"] == "duel" and condition(self.duel)):
            self.duel = self.socket.receive("duel", "idle")
        return self.duel

    def until_phase(self, *phases):
        return self.until(lambda duel: duel["phase"] in phases)

    def table(self):
        """A play socket with the duel's deal open, once the countdown has ended."""
        socket = self.player.socket()
        assert socket.open(self.until_phase("playing")["deal"])["type"] == "state"
        return socket


def begin(server, *duelists, request="find", **fields):
    """One alone meets a recording or a bot. Gives the deal, once it can be played."""
    for duelist in duelists:
        before = duelist.duel.get("deal")
        assert duelist.ask(request, **fields) == {"type": "ok"}
        duelist.until(lambda duel, before=before: duel["deal"] != before or duel["phase"] != "ended")
    if len(duelists) == 1 and request == "find":
        skip_search(server)
    for duelist in duelists:
        duelist.until_phase("countdown", "playing")
    skip_countdown(server)
    (deal,) = {duelist.until_phase("playing")["deal"] for duelist in duelists}
    return deal

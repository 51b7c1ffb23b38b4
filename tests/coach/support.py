from pathlib import Path

from game import engine
from game.solver.hints import plain_hint

# The plain hint throws this deal away, though it can be won. The other is lost from the start.
THROWN_AWAY, HOPELESS = 2, 37


def stuck_line(number):
    game = engine.Game.start(engine.numbered_deck(number))
    while move := plain_hint(game):
        game = game.act(move)
    assert not game.position.won
    return game.line


def request(socket, kind, **fields):
    socket.send({"type": kind, "run": socket.state and socket.state["run"], **fields})
    return socket.receive(kind, "error")


def consult(socket, kind, **fields):
    """The coach's last word on a question. It may be busy at first: compiling takes long on a loaded machine."""
    for _ in range(100):
        reply = request(socket, kind, **fields)
        if not reply.get("searching"):
            return reply
        advice = socket.receive("advice")
        assert advice["ticket"] == reply["ticket"]
        if not advice.get("busy"):
            return advice
    raise AssertionError("the coach stayed busy")


def plant(server, deck):
    """Makes it the deck of every daily."""
    cards = engine.format_deck(deck)
    server.shell(f"from game.models import DailyDeal; DailyDeal.objects.update(deck={cards!r})")


def wake_coach(server):
    with server.player().socket() as socket:
        consult(socket, "winnable_deal")


def has_loaded_numba(pid):
    return "llvmlite" in Path(f"/proc/{pid}/maps").read_text()

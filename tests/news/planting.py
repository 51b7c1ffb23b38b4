from game.players.cookie import browser_of

PLANT = """
from game.models import Player
from game.players.visitor import Visitor
from tests.news.happenings import decided, rematch
me, rival = Visitor({browser!r}, "").stored_player(), Player.objects.create(name={name!r})
print({code})
"""


def plant(server, token, code, name="Zoë"):
    """Runs an expression about `me`, whose cookie this is, and a new `rival`. Gives its value as text."""
    return server.shell(PLANT.format(browser=browser_of(token), name=name, code=code))

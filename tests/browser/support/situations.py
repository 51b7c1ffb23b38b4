"""Positions from the reference games, and what the engine and the server say about them."""

import json
from typing import NamedTuple

from game import engine
from tests.support.vectors import GAMES


class Situation(NamedTuple):
    deal: int
    moves: list

    @property
    def game(self):
        return engine.replay(engine.numbered_deck(self.deal), self.moves)

    @property
    def view(self):
        return view_of(self.game)

    def then(self, *moves):
        return Situation(self.deal, [*self.moves, *moves])


def view_of(game):
    return json.loads(json.dumps(engine.view(game.position)))


def find_situation(condition):
    """The first position for which `condition(position, legal_moves)` holds."""
    for reference in GAMES:
        game = engine.Game.start(engine.numbered_deck(reference["deal"]))
        for made, move in enumerate(reference["moves"]):
            if condition(game.position, reference["legal"][made].split()):
                return Situation(reference["deal"], reference["moves"][:made])
            game = game.act(move)
    raise LookupError("no reference game has such a position")


def seat(visitor, server, situation):
    """Has the visitor come back to a game that they have played up to here."""
    player = server.player()
    player.win(situation.deal, situation.moves)
    cookies = [{"name": name, "value": value, "url": server.url} for name, value in player.cookies.items()]
    visitor.page.context.add_cookies(cookies)
    return visitor.goto(f"/?deal={situation.deal}")


def same_player(visitor, server):
    return server.player(cookies={cookie["name"]: cookie["value"] for cookie in visitor.page.context.cookies()})


def stored_state(visitor, server, deal):
    with same_player(visitor, server).socket() as socket:
        return socket.open(deal)

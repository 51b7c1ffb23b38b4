import json
from functools import cache

import pytest

from game import engine
from tests.support.vectors import DEALS, GAMES


def as_json(value):
    return json.loads(json.dumps(value))


@cache
def perft(position, depth):
    if depth == 0:
        return 1
    return sum(perft(engine.play(position, move), depth - 1) for move in engine.legal_moves(position))


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal["deal"])
def test_deck_opening_view_and_perft(deal):
    deck = engine.numbered_deck(deal["deal"])
    position = engine.opening_position(deck)

    assert engine.format_deck(deck) == deal["deck"]
    assert engine.parse_deck(deal["deck"]) == deck
    assert as_json(engine.view(position)) == deal["view"]
    assert [perft(position, depth) for depth in range(1, 13)] == deal["perft"]


@pytest.mark.parametrize("vector", GAMES, ids=lambda game: f"{game['deal']}-{len(game['moves'])}")
def test_legal_moves_auto_finish_and_final_view(vector):
    game = engine.Game.start(engine.numbered_deck(vector["deal"]))
    offered = []
    for index, move in enumerate(vector["moves"]):
        assert sorted(engine.legal_moves(game.position)) == vector["legal"][index].split()
        if engine.can_finish(game.position):
            offered.append(index)
            finished = game.act("finish")
            assert finished.position.won
            assert finished.moves == index + 52 - game.position.cards_home
        game = game.act(move)

    assert offered == vector["can_finish"]
    assert game.position.won == vector["won"]
    assert as_json(engine.view(game.position)) == vector["view"]

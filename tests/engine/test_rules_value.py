import pickle

import pytest

from game import engine
from game.solver.moves import draws_to_reach
from game.solver.search import solve

DECK = engine.numbered_deck(13)
OTHER = engine.Rules("other", draw=1, reserve=10)


def test_the_rules_lay_out_the_deck():
    game = engine.Game.start(DECK, OTHER)
    shown = engine.view(game.position)
    assert (shown["reserve"], shown["base"], shown["stock"]) == ({"count": 10, "top": DECK[9]}, DECK[10], 37)
    assert engine.seen_cards(game) == [None] * 9 + list(DECK[9:15]) + [None] * 37


def test_the_rules_stay_with_a_game_through_draws_moves_undos_and_pickling():
    game = engine.replay(DECK, ["D", "D", "D", "undo"], OTHER)
    assert engine.view(game.position)["waste"] == {"count": 2, "top": (DECK[16],)}
    assert sorted(draws_to_reach(game.position)) == list(range(1, 38))
    while engine.legal_moves(game.position) == ["D"]:
        game = game.act("D")
    moved = game.act(engine.legal_moves(game.position)[0])
    for later in (moved, moved.act("undo"), pickle.loads(pickle.dumps(moved))):
        assert later.position.rules == OTHER


def test_the_compiled_search_refuses_rules_that_it_does_not_know():
    with pytest.raises(ValueError, match="classic"):
        solve(engine.opening_position(DECK, OTHER), 1)


def test_draw_one_deals_the_same_table_and_turns_up_one_card_at_a_time():
    assert engine.RULES == {"classic": engine.CLASSIC, "draw-one": engine.DRAW_ONE}
    classic, draw_one = (engine.opening_position(DECK, rules) for rules in engine.RULES.values())
    assert draw_one != classic == draw_one._replace(rules=engine.CLASSIC)
    game = engine.replay(DECK, ["D", "D"], engine.DRAW_ONE)
    assert engine.view(game.position)["waste"] == {"count": 2, "top": (DECK[19],)}
    assert engine.seen_cards(game) == [None] * 12 + list(DECK[12:20]) + [None] * 32

import random

import pytest

from game import engine
from game.solver.hints import plain_hint
from game.solver.moves import talon_plays
from tests.solver.disguise import disguised
from tests.support.endgames import awkward_table
from tests.support.vectors import NOT_STUCK


def follow_hints(game):
    """Yields each game on the way, the last one won or stuck."""
    yield game
    while move := plain_hint(game):
        game = game.act(move)
        yield game


def after_random_play(number, rules):
    chance = random.Random(number)
    game = engine.Game.start(engine.numbered_deck(number), rules)
    for _ in range(chance.randrange(120)):
        if moves := engine.legal_moves(game.position) + ["undo"] * bool(game.line):
            game = game.act(chance.choice(moves))
    return game


def progress(position):
    return position.cards_home - len(position.reserve) - len(position.talon)


def can_make_progress(start):
    """Tries every legal move, with none of the hint's short cuts."""
    known, waiting = {(frozenset(start.columns), start.turned)}, [start]
    for position in waiting:
        for move in engine.legal_moves(position):
            after = engine.play(position, move)
            if progress(after) > progress(start):
                return True
            if (key := (frozenset(after.columns), after.turned)) not in known:
                known.add(key)
                waiting.append(after)
    return False


def hints_make_progress(start):
    visited = set()
    for game in follow_hints(start):
        if progress(game.position) > progress(start.position):
            return True
        assert game.position not in visited
        visited.add(game.position)
    assert game == start, "the hints led to a dead end"
    return False


@pytest.mark.parametrize("left_over", range(4))
def test_there_is_a_hint_exactly_when_some_moves_make_progress(left_over):
    chance = random.Random(left_over)
    games = [awkward_table(chance, left_over=left_over) for _ in range(100)]
    possible = [can_make_progress(game.position) for game in games]
    assert [hints_make_progress(game) for game in games] == possible
    assert set(possible) == {True, False}


def test_a_long_way_on_is_found():
    game = engine.replay(engine.numbered_deck(NOT_STUCK["deal"]), NOT_STUCK["actions"])
    assert hints_make_progress(game)


@pytest.mark.parametrize("number", range(1, 81))
def test_following_hints_never_returns_to_a_position(number):
    visited = set()
    for game in follow_hints(after_random_play(number, engine.DRAW_ONE if number > 60 else engine.CLASSIC)):
        assert (game.position, game.unseen_stock) not in visited
        visited.add((game.position, game.unseen_stock))


@pytest.mark.parametrize("number", range(1, 21))
def test_unseen_cards_never_change_the_hint(number):
    for game in follow_hints(engine.Game.start(engine.numbered_deck(number))):
        assert plain_hint(disguised(game)) == plain_hint(game)


def test_stuck_means_that_the_whole_stock_was_seen_and_none_of_it_plays():
    endings = [list(follow_hints(engine.Game.start(engine.numbered_deck(number))))[-1] for number in range(1, 61)]
    stuck = [game for game in endings if not game.position.won]
    assert 0 < len(stuck) < len(endings)
    for game in stuck:
        assert game.unseen_stock == 0
        assert not list(talon_plays(game.position))
        assert not [move for move in engine.legal_moves(game.position) if move[0] == "R" or move[-1] == "F"]


def test_a_card_is_moved_aside_to_free_one_that_goes_home():
    columns = (("2C", "AH"), ("2S",), ("9C",), ("9S",))
    position = engine.Position("AC", (1, 0, 3, 0), columns, ("5S",), (), 0)
    assert plain_hint(engine.Game((), position, unseen_stock=0)) == "12"


def test_a_card_is_not_moved_between_twins_for_nothing():
    columns = (("7C", "6H"), ("7S",), ("9C",), ("9S",))
    position = engine.Position("AC", (1, 0, 0, 0), columns, ("QS",), (), 0)
    assert plain_hint(engine.Game((), position, unseen_stock=0)) is None

import json
import random
import re

import pytest

from game import engine
from game.engine.notation import ACTIONS, CARD_MOVES
from tests.support.vectors import GAMES, WINS


def wander(seed):
    """Yields (before, action, after) along the start of a reference game, and then at random, with undos."""
    chance = random.Random(seed)
    vector = GAMES[seed % len(GAMES)]
    script = vector["moves"][: chance.randrange(len(vector["moves"]))]
    game = engine.Game.start(engine.numbered_deck(vector["deal"]))
    for step in range(len(script) + 150):
        choices = engine.legal_moves(game.position) + ["undo"] * bool(game.line)
        if game.position.won:
            return
        action = script[step] if step < len(script) else chance.choice(choices)
        before, game = game, game.act(action)
        yield before, action, game


SEEDS = pytest.mark.parametrize("seed", range(38))


@SEEDS
def test_52_distinct_cards_always_remain(seed):
    for _, _, game in wander(seed):
        position = game.position
        piles = [*position.columns, position.reserve, position.stock, position.waste]
        piles += [position.foundation(suit) for suit in range(4)]
        assert sorted(card for pile in piles for card in pile) == sorted(engine.PACK)


@SEEDS
def test_undo_restores_the_exact_position(seed):
    earlier = []
    for before, action, game in wander(seed):
        if action == "undo":
            assert game.position == earlier.pop()
            continue
        earlier.append(before.position)
        if not game.position.won:
            assert game.act("undo").position == before.position
    assert engine.replay(game.deck, game.line).position == game.position


@SEEDS
def test_a_view_never_holds_a_card_not_yet_turned_up(seed):
    turned_up = set()
    for before, _, game in wander(seed):
        turned_up |= {*before.deck[12:18], *game.position.waste, *game.position.reserve[-1:]}
        shown = set(re.findall(r'"([2-9ATJQK][CDHS])"', json.dumps(engine.view(game.position))))
        assert shown <= turned_up
        assert engine.seen_cards(game) == [card if card in turned_up else None for card in game.deck]


@pytest.mark.parametrize("seed", range(5))
def test_exactly_the_listed_moves_can_be_played(seed):
    for _, _, game in wander(seed):
        for move in {"D", *CARD_MOVES} - set(engine.legal_moves(game.position)):
            with pytest.raises(engine.IllegalMove):
                game.act(move)


@pytest.mark.parametrize("action", ["undo", "finish", "D", "1F"])
def test_nothing_follows_a_win(action):
    with pytest.raises(engine.IllegalMove):
        engine.replay(engine.numbered_deck(13), [*WINS[13], action])


@pytest.mark.parametrize("action", ["undo", "finish"])
def test_the_opening_has_no_undo_and_no_finish(action):
    with pytest.raises(engine.IllegalMove):
        engine.replay(engine.numbered_deck(13), [action])


@pytest.mark.parametrize("text", ["", "F1", "R1*", "15", "DD", "W"])
def test_malformed_is_not_illegal(text):
    with pytest.raises(engine.MalformedAction):
        engine.parse_action(text)


def test_the_stored_action_codes_never_change():
    assert " ".join(ACTIONS) == (
        "D undo finish RF R1 R2 R3 R4 WF W1 W2 W3 W4 1F 11 12 13 14 2F 21 22 23 24 3F 31 32 33 34 4F 41 42 43 44 "
        "1F* 11* 12* 13* 14* 2F* 21* 22* 23* 24* 3F* 31* 32* 33* 34* 4F* 41* 42* 43* 44*"
    )


@pytest.mark.parametrize("number", [0, -1, 1_000_000_000])
def test_deal_numbers_have_bounds(number):
    with pytest.raises(ValueError, match="deal numbers"):
        engine.numbered_deck(number)

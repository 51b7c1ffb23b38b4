import random

from game import engine


def disguised(game):
    """The same game on a deck whose unseen cards are shuffled."""
    seen = engine.seen_cards(game)
    hidden = [card for card in game.deck if card not in seen]
    random.Random(game.moves).shuffle(hidden)
    return engine.replay(tuple(card or hidden.pop() for card in seen), game.line, game.position.rules)

"""Fills Numba's cache with both searches: the one that knows every card, and the coach's, which does not."""

from game import engine
from game.solver import honest, search

if __name__ == "__main__":
    search.warm_up()
    game = engine.replay(engine.numbered_deck(2), [engine.DRAW] * 12)
    honest.advise(engine.seen_cards(game), game.line)

"""Tables on which only moves between columns can help, which real games seldom reach."""

from game import engine
from game.engine.cards import RANKS, SUITS, fits_on


def awkward_table(chance, *, left_over=0):
    """Long columns with many twins, so that many arrangements exist. No top card goes home.

    `left_over` cards lie in the reserve or the talon.
    """
    while True:
        base = chance.randrange(13)
        # The lowest card that is left lies on top, unless it is of the base rank, so one suit has not been started.
        homes = [chance.randint(1, 8), *chance.sample([0, chance.randint(0, 8), chance.randint(0, 13)], 3)]
        cards = [RANKS[(base + step) % 13] + SUITS[suit] for suit in range(4) for step in range(homes[suit], 13)]
        chance.shuffle(cards)
        columns = [_column(cards, chance) for _ in range(chance.choice([2, 3, 4, 4])) if cards]
        if len(cards) != left_over or not columns:
            continue
        columns += [()] * (4 - len(columns))
        chance.shuffle(columns)
        reserve = tuple(cards[: chance.randrange(2) * all(columns)])
        talon = tuple(cards[len(reserve) :])
        turned = chance.randrange(len(talon) + 1)
        position = engine.Position(RANKS[base] + "C", tuple(homes), tuple(columns), reserve, talon, turned)
        if not any(position.goes_home(pile[-1]) for pile in columns if pile):
            return engine.Game((), position, unseen_reserve=0, unseen_stock=0)


def _column(cards, chance):
    """Takes a run out of `cards`, grown both ways from one of them."""
    pile = [cards.pop()]
    while chance.random() > 0.02 and (card := next((card for card in cards if fits_on(card, pile[-1])), None)):
        pile.append(cards.pop(cards.index(card)))
    while chance.random() > 0.02 and (card := next((card for card in cards if fits_on(pile[0], card)), None)):
        pile.insert(0, cards.pop(cards.index(card)))
    return tuple(pile)

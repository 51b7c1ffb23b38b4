"""Where every card lies."""

from typing import NamedTuple

from game.engine.cards import RANK_OF, RANKS, SUIT_OF, SUITS, Card, Pile
from game.engine.decks import Deck
from game.engine.ruleset import CLASSIC, Rules


class Position(NamedTuple):
    base: Card
    foundations: tuple[int, ...]  # the number of cards on each, in the order of SUITS
    columns: tuple[Pile, ...]  # bottom card first
    reserve: Pile  # top card last
    talon: Pile  # the waste and then the stock, in the order of drawing
    turned: int  # how many cards of the talon lie on the waste
    rules: Rules = CLASSIC

    @property
    def waste(self) -> Pile:
        """The playable card is the last."""
        return self.talon[: self.turned]

    @property
    def stock(self) -> Pile:
        """The next card to be drawn is the first."""
        return self.talon[self.turned :]

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return sum(self.foundations) == 52

    def goes_home(self, card: Card) -> bool:
        return (RANK_OF[card] - RANK_OF[self.base]) % 13 == self.foundations[SUIT_OF[card]]

    def foundation(self, suit: int) -> Pile:
        first = RANK_OF[self.base]
        return tuple(RANKS[(first + step) % 13] + SUITS[suit] for step in range(self.foundations[suit]))


def opening_position(deck: Deck, rules: Rules = CLASSIC) -> Position:
    base = deck[rules.reserve]
    return Position(
        base=base,
        foundations=tuple(int(suit == base[1]) for suit in SUITS),
        columns=tuple((card,) for card in deck[rules.reserve + 1 : -rules.stock]),
        reserve=deck[: rules.reserve],
        talon=deck[-rules.stock :],
        turned=0,
        rules=rules,
    )

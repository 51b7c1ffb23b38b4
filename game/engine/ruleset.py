"""Which game this is. The page mirrors it in rules/."""

from typing import NamedTuple

from game.engine.cards import PACK
from game.engine.notation import COLUMNS


class Rules(NamedTuple):
    """A deck is dealt in this order: the reserve, the base card, a card for each column, and the stock."""

    name: str
    draw: int  # cards turned at a time
    reserve: int  # cards in the reserve at the start

    @property
    def stock(self) -> int:
        return len(PACK) - self.reserve - 1 - len(COLUMNS)


CLASSIC = Rules("classic", draw=3, reserve=13)
DRAW_ONE = Rules("draw-one", draw=1, reserve=13)
RULES = {rules.name: rules for rules in (CLASSIC, DRAW_ONE)}

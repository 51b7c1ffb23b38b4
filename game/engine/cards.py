"""Cards. A card is its rank and then its suit: "TH" is the ten of hearts."""

from typing import TypeAlias

Card: TypeAlias = str
Pile: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: Pile = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK_OF = {card: RANKS.index(card[0]) for card in PACK}
SUIT_OF = {card: SUITS.index(card[1]) for card in PACK}


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def fits_on(card: Card, top: Card) -> bool:
    """Whether `card` may lie on `top` in a column. The ranks form a full circle, so a king goes on an ace."""
    return (RANK_OF[card] + 1) % 13 == RANK_OF[top] and is_red(card) != is_red(top)

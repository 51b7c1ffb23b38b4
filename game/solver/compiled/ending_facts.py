"""The judge's facts about how few columns the cards could form. In two, they leave the gaps that any cut takes."""

import numpy as np

from game.solver.compiled.jit import Words, count_bits, inner
from game.solver.compiled.layout import (
    ALL_CARDS,
    CARD_AT,
    NO_CARD,
    ONE_SUIT,
    cards_home,
    reserve_size,
    rotated,
    with_twins,
)

# Indexed like CARD_AT: the cards of that suit below that rank.
CARDS_BELOW = np.array([sum(1 << int(card) for card in CARD_AT[at & 48 : at]) & ALL_CARDS for at in range(64)])

FEWEST_NOW = 0
FEWEST_AT_LAST = FEWEST_NOW + 8 * 8 * 4
NEXT_HOME = FEWEST_AT_LAST + 8 * 14
SUIT_COMPLETE = NEXT_HOME + 3 * 3 * 3 * 3 * 3
FACT_KINDS = SUIT_COMPLETE + 1
FACTS = 2 + 4


@inner
def list_facts(piles: int, loose: int, gaps: int, first_kind: int, facts: Words) -> None:
    """`loose` holds the cards of the talon and the reserve."""
    left, reserve = ALL_CARDS, reserve_size(piles)
    for suit in range(4):
        left ^= CARDS_BELOW[16 * suit + cards_home(piles, suit)]
    built = left ^ loose
    fewest = _bottoms(built, built)
    facts[0] = first_kind + FEWEST_NOW + (fewest * 8 + _bottoms(built, left)) * 4 + (3 if reserve else min(gaps, 2))
    facts[1] = first_kind + FEWEST_AT_LAST + _bottoms(left, left) * 14 + reserve

    # Taking a card out of a column splits it, unless its twin can fill in.
    for suit in range(4):
        card = CARD_AT[16 * suit + cards_home(piles, suit)]
        if card == NO_CARD:
            facts[2 + suit] = first_kind + SUIT_COMPLETE
            continue
        kind = with_twins(1 << card)
        own, twin = (left >> card & 1) + (built >> card & 1), (left >> (card ^ 1) & 1) + (built >> (card ^ 1) & 1)
        neighbours = count_bits(built & rotated(kind, 2)) * 3 + count_bits(built & rotated(kind, 50))
        stage = 2 if reserve else int(fewest <= 2)
        facts[2 + suit] = first_kind + NEXT_HOME + ((own * 3 + twin) * 9 + neighbours) * 3 + stage


@inner
def _bottoms(cards: int, bearers: int) -> int:
    """How many of `cards`, up to 7, are left over when each of `bearers` takes one that fits."""
    return min(count_bits(_by_kind(cards) & ~rotated(_by_kind(bearers), 2)), 7)


@inner
def _by_kind(cards: int) -> int:
    """The same set, with a card whose twin is missing always as the first of the two."""
    return (cards | cards >> 1) & ONE_SUIT * 5 | (cards & cards >> 1 & ONE_SUIT * 5) << 1

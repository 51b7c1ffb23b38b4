"""A position in five machine words.

Ranks count from the base. A card's *kind* is its rank and colour. Building down in alternating colours runs through
all 26 kinds in one circle, so they are numbered in that order: kind k + 1 lies on kind k. A card is 2 * kind + a bit
that tells it from its *twin*, which makes its two lowest bits its suit.

A column is its top card (6 bits), its length (6 bits) and the twin bit of each card, top card first. The fifth word
holds which cards of the talon are left (34 bits), the foundations (4 bits each) and the size of the reserve.
"""

from typing import TypeAlias

import numpy as np

from game.solver.compiled.jit import Words, count_bits, inner, lowest_bit

Columns: TypeAlias = tuple[int, int, int, int]

KINDS = 26
RANK = np.array([12 - card // 2 % 13 for card in range(52)])
KIND_ON_CIRCLE = np.arange(4 * KINDS) % KINDS
NO_CARD = 52
# Indexed by 16 * suit + rank, with NO_CARD after the last rank.
CARD_AT = np.full(64, NO_CARD)
CARD_AT[16 * (np.arange(52) % 4) + RANK] = np.arange(52)

# A node is a row of words: the four columns in sorted order, and these.
PILES = 4
TURNED = 5  # the size of the waste (6 bits), what to expand (5 bits), DRAWS_ONE, and the actions spent to get here
LINK = 6  # the move that led here (16 bits), and its parent's place in the trail
NODE_WORDS = 7

ALL_TALON = (1 << 34) - 1
HOME_SHIFT = 34
RESERVE_SHIFT = 50
SCOPE_SHIFT = 6
EVERY_MOVE = 0b11111  # a bit for each column, and one for the moves that involve no column
DRAWS_ONE = 1 << 11
COST_SHIFT = 12

# A move is the card on top of what is lifted (6 bits), the card that it lands on or one of these, and a flag.
TO_FOUNDATION = 52 << 6
TO_GAP = 53 << 6
WHOLE_COLUMN = 1 << 12
CUT = 54 << 6  # here the card is the one that stays behind on top, once all that lay on it have gone to a gap
MOVE_BITS = 16

# The rows of the array that describes what a search never changes.
RESERVE_CARD = 0  # by place, bottom card first
RESERVE_CARDS = 1  # by size of the reserve: a bit for each card in it
TALON_CARD = 2  # by place in the talon at the start
TALON_PLACE = 3  # by card

EVERY_THIRD = sum(1 << place for place in range(0, 36, 3))
# Sets of cards have a bit for each.
ALL_CARDS = (1 << 52) - 1
ONE_SUIT = sum(1 << card for card in range(0, 52, 4))


@inner
def top_card(column: int) -> int:
    return column & 63


@inner
def length(column: int) -> int:
    return column >> 6 & 63


@inner
def bottom_kind(column: int) -> int:
    return int(KIND_ON_CIRCLE[(top_card(column) >> 1) + 2 * KINDS + 1 - length(column)])


@inner
def bottom_card(column: int) -> int:
    return 2 * bottom_kind(column) + (column >> (11 + length(column)) & 1)


@inner
def next_kind(column: int) -> int:
    """The kind that may lie on this column."""
    return int(KIND_ON_CIRCLE[(top_card(column) >> 1) + 1])


@inner
def with_card(column: int, card: int) -> int:
    return (column >> 12 << 1 | card & 1) << 12 | (length(column) + 1) << 6 | card


@inner
def without_top(column: int) -> int:
    if length(column) == 1:
        return 0
    twins = column >> 13
    return twins << 12 | (length(column) - 1) << 6 | int(KIND_ON_CIRCLE[(top_card(column) >> 1) + 25]) << 1 | twins & 1


@inner
def top_cards(column: int, count: int) -> int:
    return (column >> 12 & ((1 << count) - 1)) << 12 | count << 6 | top_card(column)


@inner
def joined(lower: int, upper: int) -> int:
    twins = lower >> 12 << length(upper) | upper >> 12
    return twins << 12 | (length(lower) + length(upper)) << 6 | top_card(upper)


@inner
def with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & ONE_SUIT * 5) * 3


@inner
def rotated(cards: int, places: int) -> int:
    """Round the circle: by 2 to the cards that lie on these, by 50 to those under them, by 24 to the next of a suit."""
    return (cards << places | cards >> (52 - places)) & ALL_CARDS


@inner
def cards_home(piles: int, suit: int) -> int:
    return piles >> (HOME_SHIFT + 4 * suit) & 15


@inner
def reserve_size(piles: int) -> int:
    return piles >> RESERVE_SHIFT


@inner
def work_left(piles: int) -> int:
    """The progress that a win still takes."""
    home = cards_home(piles, 0) + cards_home(piles, 1) + cards_home(piles, 2) + cards_home(piles, 3)
    return 52 - home + reserve_size(piles) + count_bits(piles & ALL_TALON)


@inner
def wanted_home(piles: int) -> int:
    """A bit for each card that a foundation takes next."""
    cards = 0
    for suit in range(4):
        cards |= 1 << CARD_AT[16 * suit + cards_home(piles, suit)]
    return cards


@inner
def talon_cards(deal: Words, piles: int, turned: int) -> tuple[int, int]:
    """A bit for each card in the talon, and one for each that drawing can bring up, given a node's TURNED."""
    stops = -1 if turned & DRAWS_ONE else (EVERY_THIRD | EVERY_THIRD << (turned & 63)) >> 1
    places = piles & ALL_TALON
    cards = reachable = card_bit = 0
    while places:
        card_bit = 1 << deal[TALON_CARD, lowest_bit(places)]
        cards |= card_bit
        reachable |= card_bit & -(stops & 1)
        stops >>= 1
        places &= places - 1
    return cards, reachable | card_bit

"""What the judge looks at: a position as a fixed number of facts, each an index into the judge's weights."""

import numpy as np

from game.solver.compiled import ending_facts, talon_facts
from game.solver.compiled.jit import Words, count_bits, inner, leading_zeros, lowest_bit
from game.solver.compiled.layout import (
    ALL_CARDS,
    CARD_AT,
    DRAWS_ONE,
    KIND_ON_CIRCLE,
    KINDS,
    ONE_SUIT,
    PILES,
    RANK,
    RESERVE_CARD,
    RESERVE_CARDS,
    TURNED,
    bottom_card,
    cards_home,
    length,
    next_kind,
    reserve_size,
    rotated,
    talon_cards,
    top_card,
    wanted_home,
    with_twins,
)

PLACES = 8  # see `_place`
RESERVE_DEPTH = 3
REACHES = 4
BASE_RANK = sum(1 << card for card in range(52) if RANK[card] == 0)

# By the two bits of a kind in the talon and the two in the reserve: one of six ways to have up to two cards left.
_COUNTS = [(talon, reserve) for talon in range(3) for reserve in range(3 - talon)]
_LEFT = [(bits & 3).bit_count() for bits in range(16)], [(bits >> 2).bit_count() for bits in range(16)]
_WAYS = [_COUNTS.index(counts) if counts in _COUNTS else 0 for counts in zip(*_LEFT, strict=True)]
# The same for both colours of a rank, in either order.
RANK_WAYS = np.array([max(a, b) * (max(a, b) + 1) // 2 + min(a, b) for a in _WAYS for b in _WAYS], np.uint8)

# Each fact is an entry of one of these tables, which follow each other.
RESERVE_AND_GAPS = 0
TALON_SIZE = RESERVE_AND_GAPS + 14 + 4
PASS = TALON_SIZE + 35
PLAYABLE = PASS + 3 * 3 * 7
LOWEST_HOME = PLAYABLE + 5 * 7
SUIT_HOME = LOWEST_HOME + 14 * 5
SUIT_NEXT = SUIT_HOME + 14 * 3
SUIT_BLOCKED = SUIT_NEXT + PLACES * PLACES
SUIT_IN_RESERVE = SUIT_BLOCKED + 9 * 9
COLUMN_SHAPE = SUIT_IN_RESERVE + 7 * 14
COLUMN_TAKES = COLUMN_SHAPE + 13 * 15 + 1
COLUMN_JOINS = COLUMN_TAKES + PLACES * PLACES
COLUMN_CLEARS = COLUMN_JOINS + 2 * 28
COLUMN_UNLOADS = COLUMN_CLEARS + 2 * 13 * 4
RESERVE_HOME = COLUMN_UNLOADS + 2 * 28 + 1
RESERVE_BUILDS = RESERVE_HOME + RESERVE_DEPTH * 28
RESERVE_WITHIN = RESERVE_BUILDS + RESERVE_DEPTH * 29
TALON_STRANDED = RESERVE_WITHIN + REACHES * 14 * 8
TALON_ORDER = TALON_STRANDED + 9 * 12
COLUMN_RUN = TALON_ORDER + talon_facts.FACT_KINDS
RANK_LEFT = COLUMN_RUN + 10 * 4 * 3
ENDING = RANK_LEFT + 13 * 21
FACT_KINDS = ENDING + ending_facts.FACT_KINDS

# The list of facts: five about the whole table, four a suit, five a column, and two for each top card of the reserve.
FIRST_SUIT_FACT = 5
FIRST_COLUMN_FACT = FIRST_SUIT_FACT + 4 * 4
FIRST_RESERVE_FACT = FIRST_COLUMN_FACT + 4 * 5
# Then what lies within reach, the talon's order, one more fact a column, one a rank, and the ending.
FIRST_REACH_FACT = FIRST_RESERVE_FACT + RESERVE_DEPTH * 2
FIRST_ORDER_FACT = FIRST_REACH_FACT + REACHES + 1
FIRST_RUN_FACT = FIRST_ORDER_FACT + talon_facts.FACTS
FIRST_RANK_FACT = FIRST_RUN_FACT + 4
FIRST_ENDING_FACT = FIRST_RANK_FACT + 13
FACTS = FIRST_ENDING_FACT + ending_facts.FACTS


@inner
def list_facts(deal: Words, node: Words, sight: int, facts: Words) -> None:
    """Of the reserve under its top `sight` cards, the facts tell which cards it holds, but not in what order."""
    piles, waste = node[PILES], 0 if node[TURNED] & DRAWS_ONE else node[TURNED] & 63
    reserve = reserve_size(piles)
    in_talon, reachable = talon_cards(deal, piles, node[TURNED])
    in_reserve = deal[RESERVE_CARDS, reserve]
    tops = blocked = taken = gaps = 0
    for index in range(4):
        if node[index]:
            tops |= 1 << top_card(node[index])
            taken |= 3 << 2 * next_kind(node[index])
            blocked |= _blocked_cards(node[index])
        else:
            gaps += 1
    # Three bits a card, spread over three words.
    near = in_reserve ^ deal[RESERVE_CARDS, reserve - min(sight, 2)]
    places = (reachable | near | blocked, in_talon | tops | blocked, in_reserve | tops | blocked)
    loose = in_talon | near
    loose_kinds = (loose | loose >> 1) & ONE_SUIT * 5

    size, lowest, highest = count_bits(in_talon), 13, 0
    for suit in range(4):
        home = cards_home(piles, suit)
        lowest, highest = min(lowest, home), max(highest, home)
        next_card, one_after = CARD_AT[16 * suit + home], CARD_AT[16 * suit + home + 1]
        at = FIRST_SUIT_FACT + 4 * suit
        facts[at] = SUIT_HOME + home * 3 + min(max(home - cards_home(piles, suit ^ 1) + 1, 0) // 2, 2)
        facts[at + 1] = SUIT_NEXT + _place(places, next_card) * PLACES + _place(places, one_after)
        ceiling = _lowest_rank(blocked & ONE_SUIT << suit)
        twin_ceiling = _lowest_rank(blocked & ONE_SUIT << (suit ^ 1))
        facts[at + 2] = SUIT_BLOCKED + min(ceiling, 8) * 9 + min(twin_ceiling, 8)
        needed, depth = _lowest_rank(in_reserve & ONE_SUIT << suit), 0
        while needed < 13 and depth < sight and deal[RESERVE_CARD, reserve - 1 - depth] != CARD_AT[16 * suit + needed]:
            depth += 1
        depth = depth if depth < sight else 13
        facts[at + 3] = SUIT_IN_RESERVE + (min(needed - home, 5) * 14 + depth if needed < 13 else 6 * 14)

    facts[0] = RESERVE_AND_GAPS + (reserve if reserve else 14 + min(gaps, 3))
    facts[1] = TALON_SIZE + size
    facts[2] = PASS + (waste % 3 * 3 + size % 3) * 7 + min((size - waste + 2) // 3, 6)
    facts[3] = PLAYABLE + count_bits(reachable & wanted_home(piles)) * 7 + min(count_bits(reachable & taken), 6)
    facts[4] = LOWEST_HOME + lowest * 5 + min((highest - lowest) // 2, 4)

    for index in range(4):
        _column_facts(node, index, places, loose_kinds, facts[FIRST_COLUMN_FACT + 5 * index :])
    for depth in range(RESERVE_DEPTH):
        at, to_home, to_column = FIRST_RESERVE_FACT + 2 * depth, 2 * 13, 2 * 14
        if depth < sight:
            card = deal[RESERVE_CARD, reserve - 1 - depth]
            stuck = _lowest_rank((blocked | deal[RESERVE_CARDS, reserve - 1 - depth]) & ONE_SUIT << (card & 3))
            to_home = 2 * (RANK[card] - cards_home(piles, card & 3)) + (stuck < RANK[card])
            to_column = _distance_to_build(node, -1, card >> 1, loose_kinds)
        facts[at] = RESERVE_HOME + depth * 28 + to_home
        facts[at + 1] = RESERVE_BUILDS + depth * 29 + to_column

    _reach_facts(piles, taken, in_talon, in_reserve, blocked, facts[FIRST_REACH_FACT:])
    sent, to_build = wanted_home(piles) & ALL_CARDS, with_twins(loose)
    second = rotated(taken & to_build, 2) | rotated(sent & ~(in_reserve ^ near | blocked), 24) & ~BASE_RANK
    wanted = (in_talon & (taken | sent), in_talon & second, in_talon & rotated(second & to_build, 2))
    talon_facts.list_facts(deal, node, wanted, TALON_ORDER, facts[FIRST_ORDER_FACT:])
    for index in range(4):
        facts[FIRST_RUN_FACT + index] = _run_fact(node[index], in_talon, in_reserve, reachable)
    for rank in range(13):
        one = in_talon >> 2 * rank & 3 | (in_reserve >> 2 * rank & 3) << 2
        other = in_talon >> (2 * rank + KINDS) & 3 | (in_reserve >> (2 * rank + KINDS) & 3) << 2
        facts[FIRST_RANK_FACT + rank] = RANK_LEFT + rank * 21 + RANK_WAYS[one << 4 | other]
    ending_facts.list_facts(piles, in_talon | in_reserve, gaps, ENDING, facts[FIRST_ENDING_FACT:])


@inner
def _reach_facts(piles: int, taken: int, in_talon: int, in_reserve: int, blocked: int, facts: Words) -> None:
    """How many cards of the reserve have a place now or after 1 or 3 others, and how many cards have none in sight."""
    reserve, to_build = reserve_size(piles), with_twins(in_talon)
    to_send, built, sent = ~(in_reserve | blocked), taken, wanted_home(piles) & ALL_CARDS
    for cards in range(8):
        if cards in (0, 1, 3):
            level = min(cards, 2)
            facts[level] = RESERVE_WITHIN + (level * 14 + reserve) * 8 + min(count_bits(in_reserve & (built | sent)), 7)
        built |= rotated(built & to_build, 2)
        sent |= rotated(sent & to_send, 24) & ~BASE_RANK
    stranded = ~(built | sent)
    facts[3] = RESERVE_WITHIN + (3 * 14 + reserve) * 8 + min(count_bits(in_reserve & stranded), 7)
    facts[4] = TALON_STRANDED + count_bits(in_talon) // 4 * 12 + min((count_bits(in_talon & stranded) + 1) // 2, 11)


@inner
def _run_fact(column: int, in_talon: int, in_reserve: int, reachable: int) -> int:
    """How far the talon could build this column, the reserve's cards that fit on the way, and if its second is near."""
    if not column:
        return COLUMN_RUN + 2
    back = 52 - 2 * next_kind(column)
    run = min(lowest_bit(~rotated(with_twins(in_talon), back)) >> 1, 9)
    fitting = count_bits(rotated(in_reserve, back) & ((4 << 2 * run) - 1))
    return COLUMN_RUN + (run * 4 + min(fitting, 3)) * 3 + count_bits(rotated(reachable, back) & 12)


@inner
def _column_facts(node: Words, index: int, places: tuple[int, int, int], loose_kinds: int, facts: Words) -> None:
    column, piles = node[index], node[PILES]
    if not column:
        for fact in range(5):
            facts[fact] = COLUMN_SHAPE + 13 * 15
        return
    card, bottom, child = top_card(column), bottom_card(column), 2 * next_kind(column)
    wraps = int(length(column) > 13 - RANK[card])
    one, other = _place(places, child), _place(places, child + 1)
    facts[0] = COLUMN_SHAPE + RANK[bottom] * 15 + min(length(column), 15) - 1
    facts[1] = COLUMN_TAKES + min(one, other) * PLACES + max(one, other)
    facts[2] = COLUMN_JOINS + wraps * 28 + _distance_to_build(node, index, bottom >> 1, loose_kinds)
    to_home, top_to_home = RANK[bottom] - cards_home(piles, bottom & 3), RANK[card] - cards_home(piles, card & 3)
    facts[3] = COLUMN_CLEARS + (wraps * 13 + to_home) * 4 + min((top_to_home + 1) // 2, 3)
    unloads = wraps * 28 + _distance_to_build(node, index, card >> 1, loose_kinds) if length(column) > 1 else 56
    facts[4] = COLUMN_UNLOADS + unloads


@inner
def _distance_to_build(node: Words, own_column: int, kind: int, loose_kinds: int) -> int:
    """Twice the number of cards that another column needs before it takes `kind`, plus 1 if some are not to be had."""
    distance, first = KINDS, 0
    for index in range(4):
        if node[index] and index != own_column:
            cards = int(KIND_ON_CIRCLE[kind + KINDS - next_kind(node[index])])
            if cards < distance:
                distance, first = cards, next_kind(node[index])
    distance = min(distance, 13)
    from_first = loose_kinds >> 2 * first | loose_kinds << 2 * (KINDS - first)
    return 2 * distance + int(~from_first & ONE_SUIT * 5 & ((1 << 2 * distance) - 1) != 0)


@inner
def _blocked_cards(column: int) -> int:
    """A bit for each card that lies under one of the last rank, which has to move away before it can go home."""
    cards = 0
    kind = top_card(column) >> 1
    for depth in range(13 - RANK[top_card(column)], length(column)):
        cards |= 1 << (2 * KIND_ON_CIRCLE[kind + 2 * KINDS - depth] + (column >> (12 + depth) & 1))
    return cards


@inner
def _place(places: tuple[int, int, int], card: int) -> int:
    """0 at home or covered, 2 and 3 in the talon, 4 and 5 in the reserve, 6 on top, 7 blocked. Odd is within reach."""
    return (places[0] >> card & 1) | (places[1] >> card & 1) << 1 | (places[2] >> card & 1) << 2


@inner
def _lowest_rank(cards_of_a_suit: int) -> int:
    """13 if there are none."""
    # Ranks fall along each half of the circle, so the highest bit of the two halves together is the lowest rank.
    folded = (cards_of_a_suit | cards_of_a_suit >> KINDS) & ((1 << KINDS) - 1)
    return 13 - ((65 - leading_zeros(folded)) >> 1)

"""The judge's facts about the order of the talon: what drawing brings up, now and after a play has shifted the rest."""

from game.solver.compiled.jit import Words, count_bits, inner, leading_zeros, lowest_bit
from game.solver.compiled.layout import ALL_TALON, DRAWS_ONE, EVERY_THIRD, PILES, TALON_PLACE, TURNED

TRIPLES = 12

PLAYS_NEXT = 0
PLAYS_WHERE = PLAYS_NEXT + 6 * 7 * 3
TRIPLE = PLAYS_WHERE + 7 * 7 + 14
NO_TRIPLES = TRIPLE + TRIPLES * 64
FACT_KINDS = NO_TRIPLES + 1
FACTS = 2 + TRIPLES


@inner
def list_facts(deal: Words, node: Words, wanted: tuple[int, int, int], first_kind: int, facts: Words) -> None:
    """`wanted` holds the cards of the talon that have a place now, after one other card, and after two."""
    talon = node[PILES] & ALL_TALON
    places = _places(deal, talon, wanted[0])
    if node[TURNED] & DRAWS_ONE:
        for index in range(FACTS):
            facts[index] = first_kind + NO_TRIPLES
        facts[0] = first_kind + PLAYS_WHERE + 7 * 7 + min(count_bits(places), 13)
        return

    now = places & (EVERY_THIRD | EVERY_THIRD << (node[TURNED] & 63) | 1 << count_bits(talon)) >> 1
    first = now & -now
    later = places & ~now & (now >> 1 | EVERY_THIRD & -first | first * EVERY_THIRD)
    plays = min(count_bits(now), 5) * 7 + min(count_bits(later), 6)
    facts[0] = first_kind + PLAYS_NEXT + plays * 3 + min(count_bits(places) // 4, 2)
    # A card near the start shifts all others when it leaves, and one near the end shifts few.
    last_from_end = count_bits(talon) - 64 + leading_zeros(now)
    where = min(lowest_bit(now) // 3, 5) * 7 + min(last_from_end // 3, 6) if now else 6 * 7
    facts[1] = first_kind + PLAYS_WHERE + where

    # Two bits a card tell how soon it is wanted.
    high = places | _places(deal, talon, wanted[1])
    low = places | _places(deal, talon, wanted[2] & ~wanted[1])
    for triple in range(TRIPLES):
        facts[2 + triple] = first_kind + TRIPLE + triple * 64 + (high >> 3 * triple & 7) * 8 + (low >> 3 * triple & 7)


@inner
def _places(deal: Words, talon: int, cards: int) -> int:
    """A bit for where each of the cards lies among those left in the talon."""
    places = 0
    while cards:
        places |= 1 << count_bits(talon & ((1 << deal[TALON_PLACE, lowest_bit(cards)]) - 1))
        cards &= cards - 1
    return places

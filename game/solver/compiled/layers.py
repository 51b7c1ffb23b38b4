"""A layer: a set of nodes with equal progress, in a flat hash table that compares whole positions."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.solver.compiled.jit import Words, count_bits, inner, prefetch
from game.solver.compiled.layout import ALL_TALON, COST_SHIFT, DRAWS_ONE, NODE_WORDS, PILES, TURNED

Slots: TypeAlias = NDArray[np.int32]

EMPTY = -1
SLOTS_WIPED_PER_LOOKUP = 32
MIXER = 0x2545F4914F6CDD1D


@inner
def add(nodes: Words, slots: Slots, size: int, node: Words, may_replace: bool) -> int:
    """Adds `node` to the `size` nodes of a layer unless one there is as good, and returns the new size.

    `slots` is a power of two long, and longer than `nodes`.
    """
    slot = _first_slot(slots, node)
    while slots[slot] != EMPTY:
        other = nodes[slots[slot]]
        if _same_cards(other, node):
            offset, other_offset = _offset(node), _offset(other)
            cheaper = node[TURNED] >> COST_SHIFT < other[TURNED] >> COST_SHIFT
            if _covers(other_offset, offset) and not (cheaper and offset == other_offset and may_replace):
                return size
            if may_replace and _covers(offset, other_offset):
                copy(node, other)
                return size
        slot = (slot + 1) & (len(slots) - 1)
    slots[slot] = size
    copy(node, nodes[size])
    return size + 1


@inner
def expect(slots: Slots, node: Words) -> None:
    prefetch(slots[_first_slot(slots, node) :])


@inner
def wipe(slots: Slots) -> None:
    for slot in range(len(slots)):
        slots[slot] = EMPTY


@inner
def clear(nodes: Words, slots: Slots, size: int) -> None:
    """Empties the slots of a layer. For a few nodes, looking them up is quicker than wiping all."""
    if size * SLOTS_WIPED_PER_LOOKUP > len(slots):
        wipe(slots)
        return
    for index in range(size):
        slot = _first_slot(slots, nodes[index])
        while slots[slot] != EMPTY:
            slots[slot] = EMPTY
            slot = (slot + 1) & (len(slots) - 1)


@inner
def _first_slot(slots: Slots, node: Words) -> int:
    mixed = 0
    for word in range(PILES + 1):
        mixed = (mixed ^ mixed >> 29 ^ node[word]) * MIXER
    return mixed >> 32 & (len(slots) - 1)


@inner
def copy(node: Words, place: Words) -> None:
    for word in range(NODE_WORDS):
        place[word] = node[word]


@inner
def _same_cards(one: Words, other: Words) -> bool:
    difference = 0
    for word in range(PILES + 1):
        difference |= one[word] ^ other[word]
    return difference == 0


@inner
def _offset(node: Words) -> int:
    """The size of the waste, or 0 where drawing brings up the same cards as on a fresh pass."""
    waste = int(node[TURNED] & 63)
    return 0 if node[TURNED] & DRAWS_ONE or waste % 3 == 0 or waste == count_bits(node[PILES] & ALL_TALON) else waste


@inner
def _covers(offset: int, other: int) -> bool:
    """Whether drawing leads from one waste to the other."""
    return other == 0 or (0 < offset <= other and (other - offset) % 3 == 0)

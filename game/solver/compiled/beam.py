"""One pass of the search: layer after layer, keeping the `width` best nodes of each.

A pass that never had to drop a node is a complete search. Only three layers exist at a time: the one being expanded
and the two that its steps reach. Of the earlier ones there remains a trail of moves, to read the solution from.
"""

from typing import NamedTuple

import numpy as np

from game.solver.compiled import layers
from game.solver.compiled.jit import Words, entry_point, inner, leading_zeros
from game.solver.compiled.judge import Weights
from game.solver.compiled.layers import Slots
from game.solver.compiled.layout import LINK, MOVE_BITS, NODE_WORDS, PILES, reserve_size, work_left
from game.solver.compiled.ranking import Ranking, allocate_ranking, rank
from game.solver.compiled.steps import MAX_STEPS, list_steps

RUNNING, WON, LOST, INCONCLUSIVE, OUT_OF_MEMORY = range(5)

# The entries of `Beam.counters`. The first three are the sizes of the layers: two that wait, and the current one.
CURRENT = 2
WORK_LEFT, EXPANDED, TRAIL_SIZE, DROPPED, WIDTH, ACTION_PRICE, CAPACITY, SLOT_COUNT, FULL_WIDTH = range(3, 12)
SIGHT, COUNTERS = 12, 13  # how many cards of the reserve the judge may look at

CANDIDATES_PER_PLACE = 16  # a waiting layer holds this many times the width
# A pass that is incomplete anyway follows steps without progress only while it is short of candidates. Some endgames
# take dozens of them in a row, so even a narrow pass has room for that.
ENOUGH_PER_PLACE = 6
LEAST_CAPACITY = 8192
# A pass that narrows has its full width while its best node scores up to HOPEFUL. Each HALVING points more halve it.
HOPEFUL, HALVING, LEAST_WIDTH = 50, 128, 3
NODES_AHEAD = 8  # see `_expect`
CROWD_SLOTS_PER_RIVAL = 16
FIXED_BYTES = 80 << 10
BYTES_PER_NODE = 3 * (8 * NODE_WORDS + 4 * 4) + 2 * 4


class Beam(NamedTuple):
    nodes: Words
    slots: Slots
    trail: Words
    counters: Words
    steps: Words
    ranking: Ranking


def allocate(memory_bytes: int) -> Beam:
    """Reserves the memory. The system hands it over only as a search touches it."""
    memory_bytes -= FIXED_BYTES
    capacity = memory_bytes * 2 // 3 // BYTES_PER_NODE
    return Beam(
        nodes=np.empty((3, capacity, NODE_WORDS), np.int64),
        slots=np.empty((3, 4 * capacity), np.int32),
        trail=np.empty(memory_bytes // 3 // 8, np.int64),
        counters=np.zeros(COUNTERS, np.int64),
        steps=np.empty((MAX_STEPS, NODE_WORDS), np.int64),
        ranking=allocate_ranking(capacity),
    )


@entry_point
def begin(beam: Beam, start: Words, width: int, action_price: int) -> None:
    """Sets up a pass. Each action that a node took to reach lowers its score by `action_price`."""
    counters = beam.counters
    counters[WIDTH], counters[ACTION_PRICE], counters[SIGHT] = width, action_price, reserve_size(start[PILES])
    counters[CAPACITY] = min(max(CANDIDATES_PER_PLACE * width, LEAST_CAPACITY), beam.nodes.shape[1])
    counters[SLOT_COUNT] = 2
    while counters[SLOT_COUNT] < 2 * counters[CAPACITY]:
        counters[SLOT_COUNT] *= 2
    counters[EXPANDED] = counters[TRAIL_SIZE] = counters[DROPPED] = counters[FULL_WIDTH] = 0
    counters[WORK_LEFT] = work_left(start[PILES])
    for layer in range(3):
        counters[layer] = 0
        layers.wipe(beam.slots[layer, : counters[SLOT_COUNT]])
    add(beam, CURRENT, start)


def narrow_when_hopeful(beam: Beam) -> None:
    """For the pass just begun, once it has to drop nodes: it wins much sooner, but a little less often."""
    beam.counters[FULL_WIDTH] = beam.counters[WIDTH]


@entry_point
def advance(beam: Beam, deal: Words, weights: Weights, expansions: int) -> int:
    """Goes on with the pass for so many nodes, and tells how it stands. After WON, the trail ends in the win."""
    counters, steps = beam.counters, beam.steps
    for _ in range(expansions):
        while counters[EXPANDED] == counters[CURRENT] or has_enough(beam):
            if not counters[0] and not counters[1]:
                return INCONCLUSIVE if counters[DROPPED] else LOST
            next_layer(beam, deal, weights)
        node, parent = beam.nodes[CURRENT, counters[EXPANDED]], counters[TRAIL_SIZE]
        if parent == len(beam.trail):
            return OUT_OF_MEMORY
        beam.trail[parent] = node[LINK]
        counters[EXPANDED] += 1
        counters[TRAIL_SIZE] += 1
        if not counters[WORK_LEFT]:
            return WON
        count = list_steps(deal, node, steps, counters[DROPPED] != 0)
        for index in range(count):
            _expect(beam, layer_of(beam, steps[index]), steps[index])
        for index in range(count):
            layer = layer_of(beam, steps[index])
            steps[index, LINK] += (parent - (steps[index, LINK] >> MOVE_BITS)) << MOVE_BITS
            add(beam, layer, steps[index])
    return RUNNING


def winning_moves(beam: Beam) -> list[int]:
    moves, place = [], int(beam.counters[TRAIL_SIZE]) - 1
    while place:
        place, move = divmod(int(beam.trail[place]), 1 << MOVE_BITS)
        moves.append(move)
    return moves[::-1]


@inner
def has_enough(beam: Beam) -> bool:
    counters = beam.counters
    width, candidates = counters[WIDTH], counters[0] + counters[1]
    return bool(counters[DROPPED] and counters[EXPANDED] >= width and candidates >= ENOUGH_PER_PLACE * width)


@inner
def next_layer(beam: Beam, deal: Words, weights: Weights) -> None:
    counters = beam.counters
    counters[WORK_LEFT] -= 1
    counters[EXPANDED] = 0
    _clear(beam, CURRENT)
    waiting = counters[WORK_LEFT] & 1
    size = counters[waiting]
    ranked = size > counters[WIDTH]
    if ranked:
        crowd_slots = min(1 << (64 - leading_zeros(CROWD_SLOTS_PER_RIVAL * size)), counters[SLOT_COUNT])
        rivals, scratch = beam.nodes[waiting, :size], beam.slots[CURRENT, :crowd_slots]
        best = rank(beam.ranking, rivals, deal, weights, counters[SIGHT], counters[ACTION_PRICE], scratch)
        layers.wipe(scratch)
        counters[DROPPED] = 1
        if counters[FULL_WIDTH]:
            counters[WIDTH] = max(int(counters[FULL_WIDTH] * 0.5 ** (max(best - HOPEFUL, 0) / HALVING)), LEAST_WIDTH)
    for place in range(min(size, counters[WIDTH])):
        if not ranked and place + NODES_AHEAD < size:
            _expect(beam, CURRENT, beam.nodes[waiting, place + NODES_AHEAD])
        add(beam, CURRENT, beam.nodes[waiting, beam.ranking.order[place] if ranked else place])
    _clear(beam, waiting)


@inner
def add(beam: Beam, layer: int, node: Words) -> None:
    counters = beam.counters
    if counters[layer] == counters[CAPACITY]:
        counters[DROPPED] = 1
    else:
        # A node of the current layer may have been expanded already, so it has to stay.
        slots = beam.slots[layer, : counters[SLOT_COUNT]]
        counters[layer] = layers.add(beam.nodes[layer], slots, counters[layer], node, layer != CURRENT)


@inner
def layer_of(beam: Beam, step: Words) -> int:
    progress = step[LINK] >> MOVE_BITS
    return int(beam.counters[WORK_LEFT] - progress) & 1 if progress else CURRENT


@inner
def _expect(beam: Beam, layer: int, node: Words) -> None:
    """The tables of a wide pass do not fit the processor's cache. Asking for slots early saves it a fifth."""
    if beam.counters[CAPACITY] > LEAST_CAPACITY:
        layers.expect(beam.slots[layer, : beam.counters[SLOT_COUNT]], node)


@inner
def _clear(beam: Beam, layer: int) -> None:
    layers.clear(beam.nodes[layer], beam.slots[layer, : beam.counters[SLOT_COUNT]], beam.counters[layer])
    beam.counters[layer] = 0

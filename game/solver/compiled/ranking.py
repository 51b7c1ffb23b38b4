"""Which nodes of a layer to keep.

The judge alone would fill the layer with variations of one game, which then all fail for the same reason. So a node
loses points for each better one that resembles it.
"""

import math
from typing import NamedTuple

import numpy as np

from game.solver.compiled.features import FACTS
from game.solver.compiled.jit import Words, inner
from game.solver.compiled.judge import Weights, score
from game.solver.compiled.layers import MIXER, Slots
from game.solver.compiled.layout import COST_SHIFT, HOME_SHIFT, PILES, TURNED, bottom_card, reserve_size, top_card

BADNESS_RANGE = 16384
UNSORTED_BITS = 3
CROWDING_PENALTY = 200  # for each doubling of the nodes that are alike in one respect


class Ranking(NamedTuple):
    order: Slots
    badness: Slots
    tally: Slots
    facts: Words


def allocate_ranking(capacity: int) -> Ranking:
    order, badness = np.empty((2, capacity), np.int32)
    return Ranking(order, badness, np.zeros(BADNESS_RANGE >> UNSORTED_BITS, np.int32), np.empty(FACTS, np.int64))


@inner
def rank(
    ranking: Ranking,
    nodes: Words,
    deal: Words,
    weights: Weights,
    sight: int,
    action_price: int,
    crowds: Slots,
) -> int:
    """Fills `ranking.order`, best first, and gives the best score. `crowds` is scratch space, a power of two long."""
    first_cost, best = nodes[0, TURNED] >> COST_SHIFT, -BADNESS_RANGE
    for index in range(len(nodes)):
        price = action_price * ((nodes[index, TURNED] >> COST_SHIFT) - first_cost)
        points = score(deal, nodes[index], min(reserve_size(nodes[index, PILES]), sight), weights, ranking.facts)
        ranking.badness[index] = BADNESS_RANGE // 4 + price - points
        best = max(best, points)
    _sort(ranking, len(nodes))

    for slot in range(len(crowds)):
        crowds[slot] = 0
    for index in ranking.order[: len(nodes)]:
        crowding = 1.0
        for respect, likeness in enumerate(_likenesses(nodes[index])):
            slot = _mixed(4 * likeness + respect) >> 32 & (len(crowds) - 1)
            crowds[slot] += 1
            crowding *= crowds[slot]
        ranking.badness[index] += int(CROWDING_PENALTY * math.log2(crowding))
    _sort(ranking, len(nodes))
    return best


@inner
def _likenesses(node: Words) -> tuple[int, int, int, int]:
    """Nodes with equal reserves are alike if they share their columns' bottoms, their tops, foundations, or talon."""
    bottoms = tops = reserve_size(node[PILES])
    for index in range(4):
        if node[index]:
            bottoms += _mixed(bottom_card(node[index]) + 1)
            tops += _mixed(top_card(node[index]) // 2 + 1)
    return bottoms, tops, node[PILES] >> HOME_SHIFT, node[PILES]


@inner
def _mixed(word: int) -> int:
    word *= MIXER
    return (word ^ word >> 29) * MIXER


@inner
def _sort(ranking: Ranking, size: int) -> None:
    """A counting sort by badness, less its lowest bits: in a narrow pass the range costs more than the nodes."""
    badness, tally = ranking.badness, ranking.tally
    best, worst = BADNESS_RANGE, 0
    for index in range(size):
        badness[index] = min(max(badness[index], 0), BADNESS_RANGE - 1)
        value = badness[index] >> UNSORTED_BITS
        best, worst = min(best, value), max(worst, value)
        tally[value] += 1
    before = 0
    for value in range(best, worst + 1):
        tally[value], before = before, before + tally[value]
    for index in range(size):
        value = badness[index] >> UNSORTED_BITS
        ranking.order[tally[value]] = index
        tally[value] += 1
    for value in range(best, worst + 1):
        tally[value] = 0
